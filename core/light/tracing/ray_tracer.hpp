#pragma once

#include <span>

#include "core/light/tracing/traceable_scene.hpp"

namespace rl {

/// One ray in each texel of two GL_RGBA32F textures, in the world space of the GpuScene. Shaders make rays and read
/// hits with tracing/ray_texels.glsl.
struct RayTextures {
    gl::Scratch origins;     ///< w is the distance at which the ray starts.
    gl::Scratch directions;  ///< Of unit length. w is the distance at which the ray ends, or 0 for no ray.

    static RayTextures allocate(gl::Gpu& gpu, ivec2 size) {
        return {gpu.scratch(GL_RGBA32F, size), gpu.scratch(GL_RGBA32F, size)};
    }
};

/// Traces batches of rays. A GPU walks the BVH in a shader, and is never waited for. On a software device, where a
/// texture is plain memory, Embree traces them instead, which is several times faster for rays that scatter.
class RayTracer {
public:
    RayTracer(const GpuScene& gpuScene, BakeCache& bakes, GpuScene::Objects objects);

    /// Each ray's nearest hit, for `unpackHit`. Backs are culled as the rasteriser culls them. A hit may lie in an
    /// alpha hole or on glass, which `transmittanceOf` in tracing/transmittance.glsl tells.
    [[nodiscard]] gl::Scratch nearestHits(const RayTextures& rays) const;

    /// The share of light that gets along each ray, through alpha holes and glass, in each channel. It is 0
    /// where there is no ray.
    [[nodiscard]] gl::Scratch transmittance(const RayTextures& rays, Blockers blockers = Blockers::visibleSides) const;

    /// Whether Embree does the tracing. Work is always counted in the shader, so that it is the same on any device.
    [[nodiscard]] bool usesEmbree() const;

    /// `transmittance` for rays that are in memory already. Only if `usesEmbree`.
    void transmittance(std::span<const vec4> origins, std::span<const vec4> directions, Blockers blockers,
                       std::span<vec4> shares) const;
    /// Sets each of `hits` to the nearest hit of the ray whose index is at the same place in `chosen`.
    void nearestHits(std::span<const vec4> origins, std::span<const vec4> directions, std::span<const unsigned> chosen,
                     std::span<vec4> hits) const;

    /// A pixel pass that includes tracing/hit.glsl and surface/lighting.glsl, with their inputs set.
    [[nodiscard]] gl::Program& program(gl::Name shader, const gl::Defines& defines = {}) const;

    [[nodiscard]] TraceableScene& scene() const { return *scene_; }

private:
    /// Hits on surfaces that may let light through, and the index of the ray that made each.
    struct Crossings {
        std::vector<vec4> hits;
        std::vector<size_t> rays;
    };

    void attenuate(const Crossings& crossings, std::span<const vec4> directions, Blockers blockers,
                   std::span<vec4> shares) const;
    [[nodiscard]] gl::Scratch traceInShader(const RayTextures& rays, gl::Name shader, const gl::Defines& defines,
                                            GLenum format) const;

    gl::Gpu& gpu_;
    std::shared_ptr<TraceableScene> scene_;
    GpuScene::Objects objects_;
};

}  // namespace rl
