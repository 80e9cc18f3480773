#pragma once

#include <optional>

#include "core/render/stage.hpp"

namespace rl {

/// The depth of a pixel without a surface, as NO_DEPTH in common/gbuffer.glsl.
inline constexpr float noDepth = 1e30F;

/// One layer of surfaces, lit by everything but their reflections. See common/gbuffer.glsl.
struct GBuffer {
    gl::Scratch color;                       ///< Radiance, premultiplied by the coverage in alpha.
    gl::Scratch specular;                    ///< What the radiance over the specular lobe is multiplied by.
    gl::Scratch surface;                     ///< Normal, roughness and depth.
    Rect reflecting;                         ///< Outside this, `specular` is zero.
    std::shared_ptr<const GBuffer> samples;  ///< The layer before MSAA was resolved, if it was.

    [[nodiscard]] bool colorOnly() const { return !specular; }
    void bind(gl::Program& program) const;
};

struct ViewLayers {
    GBuffer opaque;                  ///< With the sky behind it.
    std::optional<GBuffer> blended;  ///< All that lies over it, with the nearest one's surface.
};

/// Single-pass forward shading, for the camera, mirrors and probes alike.
/// With a `lookup`, the opaque layer is only a colour, which includes its reflections.
ViewLayers drawView(const Stage& stage, const View& view, const Lookup* lookup = nullptr);

/// One surface in each pixel, unmixed, and only one that covers the pixel's centre, as without MSAA.
GBuffer withoutFringes(gl::Gpu& gpu, const GBuffer& layer);

/// The nearest back faces behind `front`. Unless `shaded`, only `surface` is drawn.
GBuffer drawBackLayer(const Stage& stage, const View& view, const GBuffer& front, bool shaded);

}  // namespace rl
