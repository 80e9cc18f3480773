#pragma once

#include <optional>

#include "core/render/gbuffer.hpp"
#include "core/render/gpu_scene.hpp"
#include "core/render/lookup.hpp"

namespace rl {

struct ViewLayers {
    GBuffer opaque;                     ///< With the sky behind it.
    std::optional<GBuffer> refractive;  ///< The nearest surfaces before it that bend light. They hide what is behind.
    std::optional<GBuffer> blended;     ///< All that lies over those, with the nearest one's surface.
    gl::Scratch blendedTint;  ///< What that multiplies the light from behind by, beside its alpha. Null if it is white.
    /// The opaque layer with a single sample of each pixel, so that no edge mixes two surfaces. Only on request,
    /// under MSAA.
    std::optional<GBuffer> singleSample;
};

struct LayerRequest {
    /// With a lookup, every surface adds its own reflection as it is shaded. The result is then one layer, which is
    /// only a colour, and in which nothing bends light.
    const Lookup* lookup = nullptr;
    bool singleSample = false;
    bool withoutRefractive = false;  ///< Leaves those surfaces out.
};

/// Single-pass forward shading, for the camera, mirrors and probes alike.
ViewLayers drawView(const GpuScene& scene, const View& view, const LayerRequest& request = {});

/// The nearest back faces behind `front`. Unless `shaded`, only the surface is drawn.
GBuffer drawBackLayer(const GpuScene& scene, const View& view, const GBuffer& front, bool shaded);

/// Whether the device can run `drawCubes`, and gains by it.
bool drawsWholeCubes(const gl::Gpu& gpu);

/// Draws what `drawView` would with this lookup, for every layer of a cube map array. `faces` has a view for each
/// layer. It takes one set of draw calls for each cube, rather than for each face.
void drawCubes(const GpuScene& scene, const gl::Texture& cubes, std::span<const View> faces, const Lookup& lookup);

/// The opaque layer's colour and base lobe, in cube map arrays.
struct GBufferCubes {
    gl::Texture color;
    gl::Texture specular;
    gl::Texture surface;
};

/// The same for a G-buffer's first layers.
void drawCubes(const GpuScene& scene, const GBufferCubes& cubes, std::span<const View> faces);

}  // namespace rl
