#pragma once

#include <vector>

#include "core/reflections/lit_view.hpp"
#include "core/reflections/temporal/temporal_filter.hpp"

namespace rl {

/// Methods in order. Each answers the rays that the ones before it could not, and the environment ends the list.
class Chain {
public:
    Chain(const GpuScene& gpuScene, std::vector<MethodPointer> methods);

    void beginFrame();
    void endFrame();
    void checkFrames();

    /// Draws a view and finds its reflections.
    LitView light(const View& view, ViewJob job = {});
    /// Finds the reflections of a view that is already drawn, for each lobe of each layer.
    LitView light(const View& view, ViewLayers layers, const ViewJob& job);

    /// Runs `drawFrame` with few rays, so that it meets every shader, and then starts again from the first frame.
    void warmUp(const std::function<void()>& drawFrame);
    /// Runs `drawFrame` with the history that the last frame had, and leaves later frames as they would have been.
    void repeatLastFrame(const std::function<void()>& drawFrame);

    /// What answers the rays that no earlier method does.
    [[nodiscard]] const Lookup& lastLookup() const { return lastLookup_; }
    [[nodiscard]] const RayPolicy& policy() const { return policy_; }
    /// How many of the given methods can run. Any after one that has a lookup cannot.
    [[nodiscard]] size_t namedCount() const { return namedCount_; }

private:
    /// What one frame passes on to the next.
    struct History {
        unsigned frame = 0;
        std::vector<TemporalFilter> filters;  ///< One for each lobe of the camera's opaque layer.
    };

    /// Where a lookup is all that a view needs, its forward pass does it. That saves the G-buffer and two passes.
    [[nodiscard]] LayerRequest layersFor(const ViewJob& job) const;
    /// `reflecting` is the job that the lobe would have if it were a reflection. The opaque layer must be lit.
    gl::Scratch refract(const PathIntegrator::Job& reflecting, const LitView& lit, const ViewJob& job);
    gl::Scratch reflect(const PathIntegrator::Job& job, TemporalFilter* temporal);

    const GpuScene& gpuScene_;
    std::vector<MethodPointer> methods_;
    size_t namedCount_;
    Lookup lastLookup_;
    RayPolicy policy_;
    RayPolicy refractionPolicy_;
    bool cameraLooksUpInForwardPass_;
    bool warmingUp_ = false;
    History history_;
    History lastFramesHistory_;
};

}  // namespace rl
