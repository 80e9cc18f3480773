#include "core/light/paths/path_queue.hpp"

#include <numeric>

#include "core/base/parallel.hpp"

namespace rl {
namespace {

constexpr size_t pathsPerRun = 4096;

}  // namespace

void PathQueue::begin(ivec2 size) {
    size_ = size;
    homes_.resize(static_cast<size_t>(Rect{.max = size}.area()));
    std::iota(homes_.begin(), homes_.end(), 0U);
    sums_.assign(homes_.size(), vec4(0));
    for (std::vector<vec4>* buffer : {&origins_, &directions_, &texels_}) buffer->resize(homes_.size());
    shares_.resize(homes_.size());
    holdsOrigins_ = false;
}

std::span<vec4> PathQueue::read(const gl::Texture& texture, std::vector<vec4>& buffer) const {
    const std::span<vec4> open = std::span(buffer).first(homes_.size());
    texture.readTexels(open);
    return open;
}

void PathQueue::add(size_t path, vec3 radiance) {
    if (std::isfinite(radiance.r + radiance.g + radiance.b)) sums_[homes_[path]] += vec4(radiance, 0);
}

void PathQueue::collect(const RayTracer& tracer, const Wave& wave) {
    const std::span<const vec4> found = read(*wave.found, texels_);
    forEachInRuns(found.size(), pathsPerRun, [&](size_t path) { add(path, found[path]); });
    read(*wave.rays.origins, origins_);
    holdsOrigins_ = true;
    collectShadowed(tracer, wave.toLights, Blockers::sidesAndRefractors);
    collectShadowed(tracer, wave.toPunctual, Blockers::shadowCasters);
}

void PathQueue::collectShadowed(const RayTracer& tracer, const Wave::ShadowRays& rays, Blockers blockers) {
    if (!rays.directions) return;
    tracer.transmittance(origins_, read(*rays.directions, directions_), blockers,
                         std::span(shares_).first(homes_.size()));
    const std::span<const vec4> radiance = read(*rays.radiance, texels_);
    forEachInRuns(radiance.size(), pathsPerRun, [&](size_t path) { add(path, shares_[path] * radiance[path]); });
}

Rect PathQueue::advance(const RayTracer& tracer, const Wave& wave, const gl::Texture& hits, const gl::Texture& places) {
    if (!std::exchange(holdsOrigins_, false)) read(*wave.rays.origins, origins_);
    const std::span<const vec4> directions = read(*wave.rays.directions, directions_);
    survivors_.resize(directions.size());
    size_t count = 0;
    for (unsigned path = 0; path < directions.size(); ++path) {
        survivors_[count] = path;
        count += directions[path].w > 0 ? 1U : 0U;
    }
    survivors_.resize(count);
    tracer.nearestHits(origins_, directions, survivors_, texels_);
    hits.writeTexels(std::span(texels_).first(count));

    const Rect rows = places.rowsHolding(count);
    const std::span<vec4> texels = std::span(texels_).first(static_cast<size_t>(rows.area()));
    const auto center = [width = static_cast<unsigned>(size_.x)](unsigned texel) {
        return vec2(texel % width, texel / width) + 0.5F;
    };
    const vec2 uvPerTexel = 1.0F / vec2(size_);
    for (size_t path = 0; path < count; ++path) homes_[path] = homes_[survivors_[path]];
    forEachInRuns(count, pathsPerRun,
                  [&](size_t path) { texels[path] = {center(survivors_[path]) * uvPerTexel, center(homes_[path])}; });
    std::ranges::fill(texels.subspan(count), vec4(-1));
    homes_.resize(count);
    places.writeTexels(texels);
    return rows;
}

}  // namespace rl
