#include "core/reflections/path_follower.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rl {
namespace {

gl::Scratch lookUpOnce(const PathFollower::Job& job) {
    gl::Gpu& gpu = job.stage.gpu();
    std::optional<RayBatch> rays;
    {
        const auto pass = gpu.pass("reflections/rays");
        rays.emplace(gpu, RayBatch::Setup{.view = job.view, .layer = job.layer, .inspected = job.inspected});
        rays->markPending();
    }
    for (const Method::Answerer& answer : job.answerers) answer(*rays);
    return rays->radiance();
}

}  // namespace

LobeRadiance PathFollower::follow(const Job& job) {
    if (!job.policy.traced) return {lookUpOnce(job)};
    PathFollower follower(job);
    for (int ray = 0; ray < job.policy.raysPerSample; ++ray) {
        follower.followRay(ray);
        if (job.progress) job.progress(static_cast<double>(ray + 1) / job.policy.raysPerSample);
    }
    return follower.sum_;
}

PathFollower::PathFollower(const Job& job)
    : job_(job),
      gpu_(job.stage.gpu()),
      sum_{gpu_.scratch(job.policy.raysPerSample > 1 ? GL_RGBA32F : gpu_.radianceFormat(), job.view.size),
           job.policy.filtered ? gpu_.scratch(GL_R32F, job.view.size) : nullptr} {}

void PathFollower::followRay(int ray) {
    StoredRays next;
    for (int bounce = 0; bounce < std::max(job_.policy.bounces, 1); ++bounce) {
        std::optional<RayBatch> rays;
        {
            const auto pass = gpu_.pass("reflections/rays");
            const auto path = static_cast<unsigned>(job_.sample * job_.policy.raysPerSample + ray);
            rays.emplace(gpu_, RayBatch::Setup{.view = job_.view,
                                               .layer = job_.layer,
                                               .rays = bounce == 0 ? castFirstRays(ray) : std::move(next),
                                               .bounce = bounce,
                                               .sampled = job_.policy.sampled,
                                               .inspected = job_.inspected && ray == 0 && bounce == 0,
                                               .seed = seedFor(bounce) ^ (path << 8U)});
            if (bounce == 0) {
                rays->markPending();
            } else if (gl::countPixels([&] { rays->markPending(); }) == 0) {
                return;
            }
        }
        for (const Method::Answerer& answer : job_.answerers) answer(*rays);
        next = gather(*rays, ray);
    }
}

StoredRays PathFollower::allocateRays() const {
    const ivec2 size = job_.view.size;
    return {gpu_.scratch(GL_RGBA32F, size), gpu_.scratch(GL_RGBA32F, size), gpu_.scratch(GL_RGBA16F, size)};
}

StoredRays PathFollower::castFirstRays(int ray) {
    if (ray == 0) gl::Target({sum_.radiance, sum_.reach}).clear(0).clear(1);
    gl::Program& program =
        gpu_.fullscreen("reflections/first_rays.frag",
                        {{"RAYS_SAMPLED", job_.policy.sampled}, {"FANS_OUT", job_.policy.raysPerSample > 1}})
            .with(job_.view)
            .with(job_.layer)
            .set("uFilterShare", job_.policy.filterShare)
            .set("uSampleWidth", 1 / std::sqrt(static_cast<float>(gpu_.settings().integer("samples"))));
    setSampling(program, ray, 0);
    StoredRays rays = allocateRays();
    gl::Target({rays.origin, rays.direction, rays.throughput}).fill(program, {.scissor = job_.layer.reflecting});
    return rays;
}

StoredRays PathFollower::gather(const RayBatch& rays, int ray) {
    const auto pass = gpu_.pass("reflections/gather");
    const int bounce = rays.setup().bounce;
    const bool castsOn = bounce + 1 < job_.policy.bounces;
    const bool closes = bounce + 1 == job_.policy.bounces;
    gl::Defines defines = job_.lastLookup.defines;
    defines.insert(defines.end(), {{"FIRST_BOUNCE", bounce == 0}, {"CASTS_ON", castsOn}, {"CLOSES", closes}});
    gl::Program& program = rays.program("reflections/gather.frag", defines, job_.lastLookup.shader)
                               .with(job_.lastLookup)
                               .set("uFirstSpecular", *job_.layer.specular)
                               .set("uRayShare", 1 / static_cast<float>(job_.policy.raysPerSample));
    setSampling(program, ray, bounce + 1);
    StoredRays next = castsOn ? allocateRays() : StoredRays{};
    // llvmpipe takes one mip level for 2x2 pixels, so a pixel without a ray needs a spread too, which `origin` holds.
    if (castsOn) gl::Target({next.throughput, next.origin}).clear(0).clear(1);
    rays.forEachRay(program,
                    {sum_.radiance, bounce == 0 ? sum_.reach : nullptr, next.origin, next.direction, next.throughput},
                    gl::Blend::add);
    return next;
}

void PathFollower::setSampling(gl::Program& program, int ray, int bounce) const {
    const RayPolicy& policy = job_.policy;
    const auto count = static_cast<unsigned>(policy.raysPerFrame);
    program.set("uSpecularAlbedo", job_.stage.lighting().specularAlbedo(), {gl::Filter::bilinear})
        .set("uMaxRoughness", policy.maxRoughness)
        .set("uPathIndex", static_cast<unsigned>(job_.sample * policy.raysPerSample + ray))
        .set("uPathIndexBits", static_cast<unsigned>(std::bit_width(count - 1)))
        .set("uLobeKept", policy.lobeKept)
        .set("uPathSeed", seedFor(bounce))
        .set("uSpreadPerRay", std::sqrt(0.5F / std::sqrt(static_cast<float>(count))));
}

unsigned PathFollower::seedFor(int bounce) const { return job_.seed * 64 + static_cast<unsigned>(bounce); }

}  // namespace rl
