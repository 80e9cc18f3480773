#pragma once

#include <vector>

#include "core/reflections/lit_view.hpp"
#include "core/reflections/lobe_filter.hpp"

namespace rl {

/// Methods in order. Each answers the rays that the ones before it could not, and the environment ends the list.
class Chain {
public:
    Chain(const Stage& stage, std::vector<MethodPointer> methods);

    void beginFrame();
    void endFrame();

    /// Draws a view and finds its reflections.
    LitView light(const View& view, const ViewJob& job = {});
    /// Finds the reflections of a view that is already drawn.
    LitView light(const View& view, ViewLayers layers, const ViewJob& job);

    /// Runs `drawFrame` with few rays, so that it meets every shader, and then forgets that it did.
    void rehearse(const std::function<void()>& drawFrame);

private:
    /// Where a lookup is all that a view needs, its forward pass does it. That saves the G-buffer and two passes.
    [[nodiscard]] LayerRequest layersFor(const View& view, const ViewJob& job) const;
    gl::Scratch reflect(const PathFollower::Job& job, bool keepsHistory);

    const Stage& stage_;
    std::vector<MethodPointer> methods_;
    size_t namedCount_;  ///< Without the environment, if it was added.
    Lookup lastLookup_;
    RayPolicy policy_;
    TemporalFilter temporal_;
    unsigned frame_ = 0;
};

}  // namespace rl
