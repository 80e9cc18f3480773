#pragma once

#include "core/reflections/ray_batch.hpp"

namespace rl {

/// The translucent surfaces of a view, peeled from front to back. A method that traces through opaque depths lays them
/// over its answers. They tint and dim what lies behind them, but do not bend it.
class Veil {
public:
    static constexpr size_t layerCount = 3;

    /// None if the view has no such surface. It draws in the caller's pass.
    static std::optional<Veil> draw(const GpuScene& gpuScene, const View& view);
    /// From outside all the translucent objects that are shown, for a method that does not depend on the camera.
    static std::optional<Veil> drawOverview(const GpuScene& gpuScene, int resolution);

    /// Call it just after `RayBatch::answerByTracing`. Unless it `coversMisses`, the rays that found nothing are left
    /// whole to a later method, which shows these surfaces itself. `lookup` gives their reflections.
    void cover(RayBatch& rays, const Lookup& lookup, bool coversMisses) const;

private:
    View view_;
    std::array<gl::Scratch, layerCount> colors_;  ///< Alpha is how much of the pixel the surface fills.
    std::array<gl::Scratch, layerCount> surfaces_;
    Box bounds_;
};

}  // namespace rl
