#include "core/light/tracing/ray_tracer.hpp"

#include <algorithm>
#include <utility>

#include "core/base/parallel.hpp"

namespace rl {
namespace {

constexpr size_t raysPerTask = 512;

size_t taskCount(size_t rays) { return (rays + raysPerTask - 1) / raysPerTask; }

/// Calls `body(task, ray)` for each ray. The rays of one task run in order, on one thread.
void forEachRayInParallel(size_t rays, const auto& body) {
    parallelFor(taskCount(rays), [&](size_t task) {
        for (size_t ray = task * raysPerTask; ray < std::min(rays, (task + 1) * raysPerTask); ++ray) body(task, ray);
    });
}

/// Embree must not be given a ray that is not finite.
bool isRay(const vec4& origin, const vec4& direction) {
    const float sum = origin.x + origin.y + origin.z + direction.x + direction.y + direction.z;
    return direction.w > origin.w && origin.w >= 0 && std::abs(sum) < 1e18F;
}

std::vector<vec4> allTexels(const gl::Texture& texture) {
    std::vector<vec4> texels(static_cast<size_t>(Rect{.max = texture.size()}.area()));
    texture.readTexels(texels);
    return texels;
}

}  // namespace

RayTracer::RayTracer(const GpuScene& gpuScene, BakeCache& bakes, GpuScene::Objects objects)
    : gpu_(gpuScene.gpu()), scene_(TraceableScene::of(gpuScene, bakes, !usesEmbree())), objects_(objects) {
    if (usesEmbree()) scene_->embree();
}

bool RayTracer::usesEmbree() const {
    return gpu_.device().software && !gpu_.drivenAsGpu() && gpu_.workCounter() == nullptr;
}

gl::Program& RayTracer::program(gl::Name shader, const gl::Defines& defines) const {
    return gpu_.pixelPass(shader, scene_->defines(objects_) + defines).with(*scene_);
}

gl::Scratch RayTracer::traceInShader(const RayTextures& rays, gl::Name shader, const gl::Defines& defines,
                                     GLenum format) const {
    scene_->buildBvh();
    gl::Scratch answers = gpu_.scratch(format, rays.origins->size());
    gpu_.target({answers}).fill(
        program(shader, defines).set("uOrigins", *rays.origins).set("uDirections", *rays.directions),
        {.cost = gl::cost::triangleTrace});
    return answers;
}

gl::Scratch RayTracer::nearestHits(const RayTextures& rays) const {
    if (!usesEmbree()) return traceInShader(rays, "tracing/nearest_hits.pass.glsl", {}, GL_RGBA32F);
    const std::vector<vec4> origins = allTexels(*rays.origins);
    std::vector<unsigned> everyRay(origins.size());
    std::ranges::generate(everyRay, [next = 0U]() mutable { return next++; });
    std::vector<vec4> hits(origins.size());
    nearestHits(origins, allTexels(*rays.directions), everyRay, hits);
    gl::Scratch answers = gpu_.scratch(GL_RGBA32F, rays.origins->size());
    answers->writeTexels(hits);
    return answers;
}

gl::Scratch RayTracer::transmittance(const RayTextures& rays, Blockers blockers) const {
    if (!usesEmbree()) {
        return traceInShader(rays, "tracing/transmittance.pass.glsl", {{"BLOCKERS", std::to_underlying(blockers)}},
                             GL_RGBA32F);
    }
    const std::vector<vec4> origins = allTexels(*rays.origins);
    std::vector<vec4> shares(origins.size());
    transmittance(origins, allTexels(*rays.directions), blockers, shares);
    gl::Scratch answers = gpu_.scratch(GL_RGBA32F, rays.origins->size());
    answers->writeTexels(shares);
    return answers;
}

void RayTracer::nearestHits(std::span<const vec4> origins, std::span<const vec4> directions,
                            std::span<const unsigned> chosen, std::span<vec4> hits) const {
    const EmbreeScene& embree = scene_->embree();
    forEachRayInParallel(chosen.size(), [&](size_t /*task*/, size_t i) {
        const vec4& origin = origins[chosen[i]];
        const vec4& direction = directions[chosen[i]];
        hits[i] = isRay(origin, direction) ? embree.nearestHit(origin, direction, objects_ == GpuScene::Objects::all)
                                           : vec4(0);
    });
}

void RayTracer::transmittance(std::span<const vec4> origins, std::span<const vec4> directions, Blockers blockers,
                              std::span<vec4> shares) const {
    const EmbreeScene& embree = scene_->embree();
    std::vector<Crossings> ofTasks(taskCount(shares.size()));
    forEachRayInParallel(shares.size(), [&](size_t task, size_t ray) {
        Crossings& crossings = ofTasks[task];
        const bool open =
            isRay(origins[ray], directions[ray]) && !embree.blocked(origins[ray], directions[ray], blockers,
                                                                    objects_ == GpuScene::Objects::all, crossings.hits);
        shares[ray] = vec4(open ? 1 : 0);
        crossings.rays.resize(crossings.hits.size(), ray);
    });
    Crossings all;
    for (const auto& [hits, rays] : ofTasks) {
        all.hits.insert(all.hits.end(), hits.begin(), hits.end());
        all.rays.insert(all.rays.end(), rays.begin(), rays.end());
    }
    attenuate(all, directions, blockers, shares);
}

void RayTracer::attenuate(const Crossings& crossings, std::span<const vec4> directions, Blockers blockers,
                          std::span<vec4> shares) const {
    vec3 opticalDepth(0);  // A ray's crossings follow each other.
    constexpr ivec2 batchSize(128, 256);
    constexpr size_t batchTexels = size_t{batchSize.x} * batchSize.y;
    for (size_t first = 0; first < crossings.hits.size(); first += batchTexels) {
        const size_t count = std::min(batchTexels, crossings.hits.size() - first);
        std::vector<vec4> texels(count);
        for (size_t i = 0; i < count; ++i) texels[i] = directions[crossings.rays[first + i]];
        const gl::Scratch hits = gpu_.scratch(GL_RGBA32F, batchSize);
        const gl::Scratch hitDirections = gpu_.scratch(GL_RGBA32F, batchSize);
        const gl::Scratch answers = gpu_.scratch(GL_RGBA32F, batchSize);
        hits->writeTexels(std::span(crossings.hits).subspan(first, count));
        hitDirections->writeTexels(texels);
        gpu_.target({answers}).fill(program("tracing/crossings.pass.glsl", {{"BLOCKERS", std::to_underlying(blockers)}})
                                        .set("uHits", *hits)
                                        .set("uDirections", *hitDirections)
                                        .set("uCount", static_cast<int>(count)),
                                    {.scissor = answers->rowsHolding(count)});
        answers->readTexels(texels);
        for (size_t i = first; i < first + count; ++i) {
            opticalDepth += vec3(texels[i - first]);
            if (i + 1 < crossings.rays.size() && crossings.rays[i + 1] == crossings.rays[i]) continue;
            shares[crossings.rays[i]] *= vec4(exp(-max(std::exchange(opticalDepth, vec3(0)), 0.0F)), 1);
        }
    }
}

}  // namespace rl
