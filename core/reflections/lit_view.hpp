#pragma once

#include "core/render/forward.hpp"

namespace rl {

/// One lobe's term in the picture: the product of these two.
struct LobeReflection {
    gl::Scratch specular;
    gl::Scratch radiance;
};

/// A view's layers, and the reflections that complete them.
struct LitView {
    View view;
    ViewLayers layers;
    std::vector<LobeReflection> opaqueReflections;
    std::vector<LobeReflection> refractiveReflections;
    std::vector<LobeReflection> blendedReflections;

    /// A full-screen program, with the inputs of reflections/composite.glsl set.
    gl::Program& program(gl::Gpu& gpu, gl::Name fragment) const;

    /// Draws the finished radiance, times `weight`.
    void composite(gl::Gpu& gpu, gl::Attachment output, float weight = 1, gl::Blend blend = gl::Blend::replace) const;

    /// The finished radiance, in a texture of its own only if there is anything to add.
    [[nodiscard]] gl::Scratch radiance(gl::Gpu& gpu) const;
};

}  // namespace rl
