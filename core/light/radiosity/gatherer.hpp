#pragma once

#include <functional>
#include <span>

#include "core/light/radiosity/lightmap_layout.hpp"
#include "core/light/sampling/light_sampler.hpp"
#include "core/light/tracing/ray_tracer.hpp"

namespace rl {

/// How a site passes light on. A glossy surface does so as if it were matte, which keeps the energy and adds no noise.
/// Rays that pass through it, or that a mirror reflects, go on and never see these values.
struct SiteSurface {
    [[nodiscard]] vec3 leaving(vec3 arriving) const { return radiance + albedo * arriving; }

    vec3 albedo{0};
    vec3 radiance{0};  ///< From punctual lights, or an unlit material's colour. Emission is sampled as a light instead.
    bool diffuse = false;  ///< Whether its material shows baked light anywhere.
};

/// One ray by the cosine and one toward a light. Light is in units of a white matte surface's radiance.
struct GatherSample {
    vec3 direct{0};  ///< From emitters and the environment, by both rays.
    int hitSite = LightmapLayout::noSite;
    /// The first ray's direction, over its cosine. It is how fast the ray's light grows as the normal tilts.
    vec3 slope{0};
    /// The luminance that the second ray found, times the difference of its slope from the first one's.
    vec3 aimedMoment{0};
};

struct GatherRequest {
    unsigned site = 0;
    unsigned sampleCount = 0;
};

/// The device's part of the bake: it evaluates materials at the sites, and casts their rays.
class Gatherer {
public:
    /// It is called on all cores at once, and once for each request.
    using Receiver = std::function<void(unsigned site, std::span<const GatherSample> samples)>;

    /// The scene must have been given a BakedLight with the layout's charts and cuts.
    Gatherer(const GpuScene& gpuScene, BakeCache& bakes, const LightmapLayout& layout, const std::vector<Site>& sites);

    /// Call it before `gather`, and after the scene's shadows have been drawn.
    [[nodiscard]] std::vector<SiteSurface> evaluateSurfaces();

    /// Different seeds give independent samples. Those of neighbouring texels are stratified together.
    void gather(std::span<const GatherRequest> requests, unsigned seed, const Receiver& receive,
                const std::function<void(double)>& progress);

private:
    /// The rays of a batch of samples, after the same number of steps through glass or off mirrors.
    struct Wave {
        RayTextures rays;
        gl::Scratch normals;  ///< Of the sites, with the light guide's row in w.
        gl::Scratch hits;
    };

    /// The rays toward the lights, which only the first wave has.
    struct LightRays {
        gl::Scratch directions;
        gl::Scratch radiance;
    };

    /// What a ray may find at a site, beside its SiteSurface.
    struct Rarities {
        vec3 emission{0};
        float throughChance = 0;
        float mirrorChance = 0;
    };

    enum class Fate : uint8_t { ends, passesThrough, isMirrored };

    /// `tasks_` in a texture. The texels after them hold `filler`.
    gl::Scratch uploadTasks(vec4 filler);
    /// Both of these trace a ray for each of `tasks_`, and fill `landings_`.
    Wave castRays(unsigned seed);
    Wave continueRays(const Wave& last);
    void trace(Wave& wave, const LightRays* toLights);
    /// Adds what the ray of a task has found to its sample. `lot` seeds the choice of its fate.
    Fate land(size_t task, uint64_t lot, GatherSample& sample) const;
    /// Fills `samples_` for `tasks_`.
    void gatherBatch(unsigned seed);

    const GpuScene& gpuScene_;
    const LightmapLayout& layout_;
    RayTracer tracer_;
    std::shared_ptr<LightSampler> lights_;
    size_t siteCount_;
    gl::Buffer<Site> sites_;
    gl::Texture siteTexels_;
    std::vector<Rarities> rarities_;
    std::vector<bool> isPlain_;  ///< Whether a site has no rarities, which spares most rays a look into that long list.

    std::vector<vec4> tasks_;  ///< As radiosity/cast.pass.glsl or radiosity/continue.pass.glsl reads them.
    std::array<std::vector<vec4>, 2> landings_;  ///< As radiosity/land.pass.glsl writes them.
    std::vector<GatherSample> samples_;
    std::vector<Fate> fates_;
    uint64_t raysLanded_ = 0;
};

}  // namespace rl
