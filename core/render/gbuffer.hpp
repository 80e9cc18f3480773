#pragma once

#include <vector>

#include "core/gl/gpu.hpp"

namespace rl {

/// The depth of a pixel without a surface, as NO_DEPTH in common/gbuffer.glsl.
inline constexpr float noDepth = 1e30F;

/// The format of a texture of packed normals, roughnesses and depths; see common/gbuffer.glsl.
inline constexpr GLenum surfaceFormat = GL_RG32F;
/// The same with the details of common/lobe.glsl.
inline constexpr GLenum detailedSurfaceFormat = GL_RGBA32F;
/// A texel of either format without a surface.
inline const vec4 noSurface(noDepth, 1, 0, 0);

/// One lobe of each pixel. A method finds the radiance that arrives over it.
struct Lobe {
    gl::Scratch specular;   ///< What that radiance is multiplied by.
    gl::Scratch surface;    ///< The lobe's normal and roughness, and the depth.
    Rect area;              ///< Outside this, `specular` is zero.
    bool refracts = false;  ///< Its rays go through the surface.

    /// Its texels are undefined.
    static Lobe allocate(gl::Gpu& gpu, ivec2 size, int samples, const Rect& area, bool detailed);

    [[nodiscard]] bool detailed() const { return surface->shape().format == detailedSurfaceFormat; }
    void bind(gl::Program& program) const { program.set("uSpecular", *specular).set("uSurface", *surface); }
};

/// One layer of surfaces, lit by everything but their reflections.
struct GBuffer {
    gl::Scratch color;        ///< Radiance, premultiplied by the coverage in alpha.
    std::vector<Lobe> lobes;  ///< The base's reflection comes first, and then any coat's and the refraction. There are
                              ///< none if `color` includes the reflections.

    /// With one lobe, whose texels are undefined.
    static GBuffer allocate(gl::Gpu& gpu, ivec2 size, int samples, const Rect& reflectingArea, bool detailed = false);
    static GBuffer allocateColor(gl::Gpu& gpu, ivec2 size, int samples);

    [[nodiscard]] bool colorOnly() const { return lobes.empty(); }
    [[nodiscard]] const Lobe& base() const { return lobes.at(0); }

    /// In the order of the outputs of surface/forward.frag.
    [[nodiscard]] gl::Target target(gl::Gpu& gpu, gl::Attachment depth = {}) const;
    /// Sets `uColor`, and the base lobe's inputs.
    void bind(gl::Program& program) const;
    void offerDumps(gl::Gpu& gpu) const;
};

/// How a pixel's samples become one.
enum class Resolve {
    average,   ///< Colours are averaged, and the surface is that of the sample that reflects most.
    farthest,  ///< Everything comes from the farthest sample, whose surface also covers the pixel's centre.
};

GBuffer resolveSamples(gl::Gpu& gpu, const GBuffer& samples, const Rect& area, Resolve resolve);

/// A texture of `surfaceFormat`, in plain floats.
struct UnpackedSurfaces {
    UnpackedSurfaces(gl::Gpu& gpu, const gl::Texture& packed);

    gl::Texture values;   ///< The octahedral normal's two coordinates, the roughness and the depth.
    gl::Texture normals;  ///< In world space; zero where there is no surface.
};

/// Lets --dump save a texture of `surfaceFormat`, unpacked.
void offerSurfaceDump(gl::Gpu& gpu, std::string_view name, const gl::Texture& packed);

}  // namespace rl
