#pragma once

#include "core/reflections/ray_batch.hpp"

namespace rl {

/// The faces of the volumes in a view, peeled from front to back. Only a ray tracer finds the far side of a glass, so
/// for every other method these carry a refracted ray through, and leave it the straight line that remains.
class ScreenVolumes {
public:
    /// Enough for a vessel with a drink in it, or for three solids in a row.
    static constexpr size_t layerCount = 6;

    /// None if no volume is in view. `opaque` is the view's opaque layer.
    static std::optional<ScreenVolumes> draw(const GpuScene& gpuScene, const View& view, const GBuffer& opaque);

    /// For reflections/refraction/cross_volumes.pass.glsl. `bind` sets its layers.
    [[nodiscard]] static gl::Defines defines() { return {{"BOUNDARY_LAYERS", layerCount}}; }
    void bind(gl::Program& program) const;

private:
    std::array<gl::Scratch, layerCount + 1> layers_;  ///< The opaque surfaces come last.
    Box bounds_;
};

}  // namespace rl
