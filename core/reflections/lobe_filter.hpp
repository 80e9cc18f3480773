#pragma once

#include "core/reflections/path_integrator.hpp"

namespace rl {

/// An edge-aware blur whose width follows each pixel's lobe, and so grows with roughness and hit distance. It
/// spreads sharp rays over the whole lobe, or denoises sampled rays over the gaps between them.
gl::Scratch filterLobe(gl::Gpu& gpu, const RayPolicy& policy, const View& view, const Lobe& lobe,
                       const LobeRadiance& found);

/// Blends each frame's reflections with those of the frames before, which it follows as the camera moves.
class TemporalFilter {
public:
    gl::Scratch run(gl::Gpu& gpu, const View& view, const Lobe& lobe, const LobeRadiance& found);

private:
    gl::Scratch history_;
    mat4 worldToHistory_{1};
};

}  // namespace rl
