#pragma once

#include "core/reflections/path_integrator.hpp"

namespace rl {

struct FilteredLobe {
    gl::Scratch radiance;
    gl::Scratch shape;  ///< Of each pixel's blur, as reflections/filter_shape.frag writes it.
};

/// An edge-aware blur whose width follows each pixel's lobe, and so grows with roughness and hit distance. It
/// spreads sharp rays over the whole lobe, or denoises sampled rays over the gaps between them.
FilteredLobe filterLobe(gl::Gpu& gpu, const RayPolicy& policy, const View& view, const Lobe& lobe,
                        const LobeRadiance& found);

}  // namespace rl
