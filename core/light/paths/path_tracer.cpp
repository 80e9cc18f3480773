#include "core/light/paths/path_tracer.hpp"

#include <algorithm>

#include "core/gl/condition.hpp"

namespace rl {
namespace {

bool anyPunctualShadows(const GpuScene& gpuScene) {
    const ShadowOptions options(gpuScene.settings());
    return std::ranges::any_of(gpuScene.source().lights,
                               [&](const Light& light) { return shadowKind(light, options) != ShadowKind::none; });
}

}  // namespace

PathTracer::PathTracer(const GpuScene& gpuScene, BakeCache& bakes, GpuScene::Objects objects)
    : gpuScene_(gpuScene),
      gpu_(gpuScene.gpu()),
      tracer_(gpuScene, bakes, objects),
      lights_(LightSampler::of(gpuScene, bakes)),
      punctualShadows_(anyPunctualShadows(gpuScene)) {}

gl::Scratch PathTracer::radianceAlong(const RayTextures& rays, const PathSample& sample) {
    const ivec2 size = rays.origins->size();
    const Wave start{rays, gpu_.scratch(GL_RGBA32F, size), gpu_.scratch(GL_RGBA32F, size)};
    {
        const auto pass = gpu_.pass("pathtraced/start");
        gpu_.target({start.throughputs, start.found}).clear(0, {1, 1, 1, 0}).clear(1);
    }
    return follow(start, sample);
}

LightAtPoints PathTracer::lightAt(const SurfacePoints& points, const PathSample& sample) {
    const ivec2 size = points.positions->size();
    const Wave start = allocateWave(size, true, false);
    {
        const auto pass = gpu_.pass("pathtraced/start");
        gl::Program& program =
            tracer_
                .program("paths/from_points.pass.glsl", lights_->defines() + gl::Defines{{"PUNCTUAL_SHADOWS", false}})
                .with(*lights_)
                .set("uPositions", *points.positions)
                .set("uNormals", *points.normals);
        setRandomNumbers(program, sample, -1);
        start.target(gpu_).fill(program, {.cost = gl::cost::filter});
    }
    const gl::Scratch aimed = gpu_.scratch(GL_RGBA32F, size);
    collect(start, *aimed, gl::Blend::replace);
    return {aimed, start.toLights.directions, follow(start, sample), start.rays.directions};
}

gl::Scratch PathTracer::follow(const Wave& start, const PathSample& sample) {
    gl::Scratch sum = gpu_.scratch(GL_RGBA32F, start.found->size());
    if (tracer_.usesEmbree()) {
        followInQueue(start, sample, *sum);
    } else {
        followInPlace(start, sample, 0, *sum);
    }
    return sum;
}

void PathTracer::followInQueue(Wave wave, const PathSample& sample, const gl::Texture& sum) {
    const gl::Scratch hits = gpu_.scratch(GL_RGBA32F, sum.size());
    const gl::Scratch places = gpu_.scratch(GL_RGBA32F, sum.size());
    queue_.begin(sum.size());
    for (int step = 0; step < mostSteps(sample); ++step) {
        Rect rows;
        {
            const auto pass = gpu_.pass("pathtraced/trace");
            gpu_.beginCommands();
            rows = queue_.advance(tracer_, wave, *hits, *places);
        }
        if (rows.empty()) break;
        wave = extend(wave, *hits, places.get(), rows, sample, step);
        const auto pass = gpu_.pass("pathtraced/shadows");
        gpu_.beginCommands();
        queue_.collect(tracer_, wave);
    }
    sum.writeTexels(queue_.sums());
}

void PathTracer::followInPlace(Wave wave, const PathSample& sample, int firstStep, const gl::Texture& sum) {
    constexpr int stepsPerTest = 4;
    const int endStep = std::min(firstStep + stepsPerTest, mostSteps(sample));
    for (int step = firstStep; step < endStep; ++step) {
        gl::Scratch hits;
        {
            const auto pass = gpu_.pass("pathtraced/trace");
            hits = tracer_.nearestHits(wave.rays);
        }
        wave = extend(wave, *hits, nullptr, {.max = sum.size()}, sample, step);
        collect(wave, sum, step == 0 ? gl::Blend::replace : gl::Blend::add);
    }
    if (endStep == mostSteps(sample)) return;

    std::optional<gl::Condition> anyPathOpen;  // It governs all later steps.
    {
        const auto pass = gpu_.pass("pathtraced/trace");
        anyPathOpen.emplace(gpu_, [&] {
            gpu_.target({gpu_.scratch(GL_R8, sum.size())})
                .fill(gpu_.fullscreen("paths/mark_open.frag").set("uDirections", *wave.rays.directions));
        });
    }
    if (!anyPathOpen->knownFalse()) followInPlace(std::move(wave), sample, endStep, sum);
}

Wave PathTracer::extend(const Wave& wave, const gl::Texture& hits, const gl::Texture* places, const Rect& rows,
                        const PathSample& sample, int step) {
    const auto pass = gpu_.pass("pathtraced/shade");
    const gl::Defines defines{{"COMPACTED", places != nullptr}, {"PUNCTUAL_SHADOWS", punctualShadows_}};
    gl::Program& program = tracer_.program("paths/extend.pass.glsl", lights_->defines() + defines)
                               .with(*lights_)
                               .set("uHits", hits)
                               .set("uOrigins", *wave.rays.origins)
                               .set("uDirections", *wave.rays.directions)
                               .set("uThroughputs", *wave.throughputs)
                               .set("uFound", *wave.found)
                               .set("uMostBounces", sample.bounces)
                               .set("uLeastRoughness", sample.leastRoughness);
    if (places != nullptr) program.set("uPlaces", *places);
    setRandomNumbers(program, sample, step);
    Wave next = allocateWave(hits.size(), !lights_->empty(), punctualShadows_);
    next.target(gpu_).fill(program, {.scissor = rows, .cost = gl::cost::depthTrace});
    return next;
}

void PathTracer::collect(const Wave& wave, const gl::Texture& sum, gl::Blend blend) const {
    const auto pass = gpu_.pass("pathtraced/shadows");
    const auto shareOf = [&](const Wave::ShadowRays& rays, Blockers blockers) {
        return rays.directions ? tracer_.transmittance({wave.rays.origins, rays.directions}, blockers) : nullptr;
    };
    const gl::Scratch light = shareOf(wave.toLights, Blockers::sidesAndRefractors);
    const gl::Scratch punctual = shareOf(wave.toPunctual, Blockers::shadowCasters);
    gl::Program& program = gpu_.pixelPass("paths/collect.pass.glsl", {{"LIGHT_SHADOWS", light != nullptr},
                                                                      {"PUNCTUAL_SHADOWS", punctual != nullptr}})
                               .set("uFound", *wave.found);
    if (light) program.set("uLight", *wave.toLights.radiance).set("uLightShare", *light);
    if (punctual) program.set("uPunctual", *wave.toPunctual.radiance).set("uPunctualShare", *punctual);
    gpu_.target({sum}).fill(program, {.blend = blend});
}

Wave PathTracer::allocateWave(ivec2 size, bool toLights, bool toPunctual) const {
    const auto texels = [&](bool wanted = true) { return wanted ? gpu_.scratch(GL_RGBA32F, size) : nullptr; };
    return {RayTextures::allocate(gpu_, size),
            texels(),
            texels(),
            {texels(toLights), texels(toLights)},
            {texels(toPunctual), texels(toPunctual)}};
}

int PathTracer::mostSteps(const PathSample& sample) const {
    constexpr int mostLayers = 64;  // As MAX_LAYERS in tracing/hit.glsl. Passing through a surface takes a step too.
    const MaterialFeatures& features = gpuScene_.materials().allFeatures();
    return sample.bounces + 1 + (features.masked || features.blended ? mostLayers : 0);
}

void PathTracer::setRandomNumbers(gl::Program& program, const PathSample& sample, int step) {
    constexpr unsigned purposesPerStep = 4;
    program.set("uPathIndex", sample.index)
        .set("uPathCount", sample.count)
        .set("uPathSeed", sample.seed * 0x9e3779b9U + purposesPerStep * static_cast<unsigned>(step + 1))
        .set("uFirstPixel", vec2(sample.firstPixel));
}

}  // namespace rl
