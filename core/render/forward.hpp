#pragma once

#include <optional>

#include "core/render/stage.hpp"

namespace rl {

/// The depth of a pixel without a surface, as NO_DEPTH in common/gbuffer.glsl.
inline constexpr float noDepth = 1e30F;

/// One layer of surfaces, lit by everything but their reflections. See common/gbuffer.glsl.
struct GBuffer {
    gl::Scratch color;     ///< Radiance, premultiplied by the coverage in alpha.
    gl::Scratch specular;  ///< What the radiance over the specular lobe is multiplied by.
    gl::Scratch surface;   ///< Normal, roughness and depth.
    Rect reflecting;       ///< Outside this, `specular` is zero.

    [[nodiscard]] bool colorOnly() const { return !specular; }
    void bind(gl::Program& program) const;
};

struct ViewLayers {
    GBuffer opaque;                  ///< With the sky behind it.
    std::optional<GBuffer> blended;  ///< All that lies over it, with the nearest one's surface.
    /// The opaque layer with one surface in each pixel, which covers the pixel's centre. Only on request, under MSAA.
    std::optional<GBuffer> unmixed;
};

struct LayerRequest {
    const Lookup* lookup = nullptr;  ///< Makes the opaque layer only a colour, which includes its reflections.
    bool onlyIfUnlit = false;        ///< Heeds `lookup` only where nothing in view reflects.
    bool unmixed = false;
};

/// Single-pass forward shading, for the camera, mirrors and probes alike.
ViewLayers drawView(const Stage& stage, const View& view, const LayerRequest& request = {});

/// The nearest back faces behind `front`. Unless `shaded`, only `surface` is drawn.
GBuffer drawBackLayer(const Stage& stage, const View& view, const GBuffer& front, bool shaded);

}  // namespace rl
