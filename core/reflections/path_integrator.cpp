#include "core/reflections/path_integrator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/gl/condition.hpp"

namespace rl {
namespace {

void resolveInTurn(std::span<const Method::RayResolver> resolvers, RayBatch& rays) {
    for (const Method::RayResolver& resolve : resolvers) {
        resolve(rays);
        if (rays.aovs() != nullptr) rays.aovs()->confidences.push_back(rays.readConfidence());
    }
    if (rays.aovs() != nullptr) rays.aovs()->hitDistance = rays.readHitDistance();
}

gl::Scratch lookUpOnce(const PathIntegrator::Job& job) {
    gl::Gpu& gpu = job.gpuScene.gpu();
    std::optional<RayBatch> rays;
    {
        const auto pass = gpu.pass("reflections/rays");
        rays.emplace(gpu, RayBatch::Setup{.view = job.view,
                                          .lobe = job.lobe,
                                          .materials = job.gpuScene.materials().allFeatures(),
                                          .primary = job.primary,
                                          .aovs = job.aovs});
        rays->markPending();
    }
    resolveInTurn(job.resolvers, *rays);
    return rays->radiance();
}

}  // namespace

LobeRadiance PathIntegrator::integrate(const Job& job) {
    if (!job.policy.traced) return {lookUpOnce(job)};
    PathIntegrator integrator(job);
    for (int ray = 0; ray < job.policy.raysPerSample; ++ray) {
        StoredRays first = integrator.castFirstRays(ray);
        if (job.volumes != nullptr) first = integrator.crossVolumes(first, ray);
        integrator.followPath(ray, 0, std::move(first));
        if (job.progress) job.progress(static_cast<double>(ray + 1) / job.policy.raysPerSample);
    }
    return integrator.sum_;
}

PathIntegrator::PathIntegrator(const Job& job)
    : job_(job),
      gpu_(job.gpuScene.gpu()),
      materials_(job.gpuScene.materials().allFeatures()),
      sum_{gpu_.scratch(job.policy.raysPerSample > 1 ? GL_RGBA32F : gpu_.radianceFormat(), job.view.size),
           job.policy.filtered ? gpu_.scratch(GL_R32F, job.view.size) : nullptr} {}

void PathIntegrator::followPath(int ray, int bounce, StoredRays stored) {
    const bool primary = job_.primary && ray == 0 && bounce == 0;
    const auto path = static_cast<unsigned>(job_.sample * job_.policy.raysPerSample + ray);
    std::optional<RayBatch> rays;
    std::optional<gl::Condition> anyRaysLeft;  // It governs the later bounces too.
    {
        const auto pass = gpu_.pass("reflections/rays");
        rays.emplace(gpu_, RayBatch::Setup{.view = job_.view,
                                           .lobe = job_.lobe,
                                           .materials = materials_,
                                           .rays = std::move(stored),
                                           .bounce = bounce,
                                           .sampled = job_.policy.sampled,
                                           .seed = seedFor(bounce) ^ (path << 8U),
                                           .path = {.index = path,
                                                    .count = static_cast<unsigned>(job_.policy.raysPerFrame),
                                                    .seed = seedFor(bounce)},
                                           .primary = primary,
                                           .aovs = primary ? job_.aovs : nullptr,
                                           .keepsBakedLight = job_.gpuScene.lighting().hasBakedLight()});
        if (bounce == 0) {
            rays->markPending();
        } else if (anyRaysLeft.emplace(gpu_, [&] { rays->markPending(); }).knownFalse()) {
            return;
        }
    }
    resolveInTurn(job_.resolvers, *rays);
    StoredRays next = gather(*rays, ray);
    rays.reset();
    if (next.rays) followPath(ray, bounce + 1, std::move(next));
}

StoredRays PathIntegrator::castFirstRays(int ray) {
    const auto pass = gpu_.pass("reflections/rays");
    if (ray == 0) gpu_.target({sum_.radiance, sum_.pixelsPerRadian}).clear(0).clear(1);
    gl::Program& program =
        gpu_.pixelPass("reflections/first_rays.pass.glsl",
                       materials_.rayDefines() + gl::Defines{{"RAY_DETAILS", storesDetails()},
                                                             {"RAYS_SAMPLED", job_.policy.sampled},
                                                             {"SPREADS_OVER_PIXEL", job_.policy.raysPerSample > 1},
                                                             {"AIMS_AT_LIGHTS", job_.policy.aimsAtLights}})
            .with(job_.view)
            .with(job_.lobe)
            .set("uFilterShare", job_.policy.filterShare)
            .set("uSampleWidth", 1 / std::sqrt(static_cast<float>(job_.policy.samples)));
    setSampling(program, ray, 0);
    StoredRays stored = allocateRays();
    gpu_.target({stored.rays, stored.throughput, stored.lobes, stored.details})
        .fill(program, {.scissor = job_.lobe.area});
    return stored;
}

StoredRays PathIntegrator::crossVolumes(const StoredRays& entering, int ray) {
    const auto pass = gpu_.pass("reflections/volumes");
    const gl::Defines defines{{"RAYS_STORED", true}, {"RAYS_SAMPLED", job_.policy.sampled}};
    gl::Program& program = gpu_.pixelPass("reflections/refraction/cross_volumes.pass.glsl",
                                          defines + materials_.rayDefines() + ScreenVolumes::defines())
                               .with(job_.view)
                               .with(entering)
                               .with(*job_.volumes)
                               .set("uRaySurface", *job_.lobe.surface);
    setPathNumbers(program, ray, 0);
    StoredRays leaving = allocateRays();
    gpu_.target({leaving.rays, leaving.throughput, leaving.details})
        .fill(program, {.scissor = job_.lobe.area, .cost = gl::cost::triangleTrace});
    return leaving;
}

StoredRays PathIntegrator::gather(const RayBatch& rays, int ray) {
    const auto pass = gpu_.pass("reflections/gather");
    const int bounce = rays.setup().bounce;
    const bool continues = bounce + 1 < job_.policy.bounces;
    const gl::Defines defines{{"FIRST_BOUNCE", bounce == 0},
                              {"REFRACTED", job_.lobe.refracts},
                              {"RAY_DETAILS", storesDetails()},
                              {"CONTINUES_PATH", continues},
                              {"ENDS_PATH", bounce + 1 == job_.policy.bounces},
                              {"AIMS_AT_LIGHTS", job_.policy.aimsAtLights}};
    gl::Program& program =
        rays.program("reflections/gather.pass.glsl", defines + job_.lastLookup.defines, job_.lastLookup.shader)
            .with(job_.lastLookup)
            .set("uFirstSpecular", *job_.lobe.specular)
            .set("uRayShare", 1 / static_cast<float>(job_.policy.raysPerSample));
    setSampling(program, ray, bounce + 1);
    StoredRays next = continues ? allocateRays() : StoredRays{};
    if (continues) gpu_.target({next.throughput}).clear(0);
    rays.forEachRay(program,
                    {sum_.radiance, bounce == 0 ? sum_.pixelsPerRadian : nullptr, next.rays, next.throughput,
                     next.lobes, next.details},
                    gl::Blend::add);
    return next;
}

bool PathIntegrator::storesDetails() const {
    return materials_.absorbs || (materials_.anisotropic && job_.policy.aimsAtLights);
}

StoredRays PathIntegrator::allocateRays() const {
    return StoredRays::allocate(gpu_, job_.view.size, job_.policy.aimsAtLights, storesDetails());
}

void PathIntegrator::setPathNumbers(gl::Program& program, int ray, int bounce) const {
    program.set("uMaterialTable", job_.gpuScene.materials().table())
        .set("uPathIndex", static_cast<unsigned>(job_.sample * job_.policy.raysPerSample + ray))
        .set("uPathIndexBits",
             static_cast<unsigned>(std::bit_width(static_cast<unsigned>(job_.policy.raysPerFrame) - 1)))
        .set("uPathSeed", seedFor(bounce));
}

void PathIntegrator::setSampling(gl::Program& program, int ray, int bounce) const {
    const RayPolicy& policy = job_.policy;
    setPathNumbers(program, ray, bounce);
    program.set("uSpecularAlbedo", job_.gpuScene.lighting().specularAlbedo(), {gl::Filter::bilinear})
        .set("uMaxRoughness", policy.maxRoughness)
        .set("uLobeKept", policy.lobeKept)
        .set("uUnknownLength", policy.missesAreEndless ? noDepth : 0)
        .set("uSpreadPerRay", std::sqrt(0.5F / std::sqrt(static_cast<float>(policy.raysPerFrame))));
}

unsigned PathIntegrator::seedFor(int bounce) const { return job_.seed * 64 + static_cast<unsigned>(bounce); }

}  // namespace rl
