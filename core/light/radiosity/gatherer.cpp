#include "core/light/radiosity/gatherer.hpp"

#include <bit>
#include <numeric>

#include "core/light/radiosity/site_graph.hpp"

namespace rl {
namespace {

constexpr int texelsPerBatchRow = 256;

/// Its sides are powers of two, so that few shapes of scratch texture and few variants of shaders are needed.
ivec2 batchSizeFor(size_t count) {
    return {texelsPerBatchRow, std::max<size_t>(std::bit_ceil((count + texelsPerBatchRow - 1) / texelsPerBatchRow), 2)};
}

vec3 unpackSlope(float packed) {
    const auto bits = static_cast<int>(packed);
    return (vec3(bits & 255, bits >> 8 & 255, bits >> 16) - 127.0F) * (1 / 31.75F);
}

/// A number from 0 to 1, by the finaliser of SplitMix64.
float drawLot(uint64_t lot) {
    lot = (lot ^ lot >> 30U) * 0xbf58476d1ce4e5b9U;
    lot = (lot ^ lot >> 27U) * 0x94d049bb133111ebU;
    return static_cast<float>(lot >> 40U) * 0x1p-24F;
}

}  // namespace

Gatherer::Gatherer(const GpuScene& gpuScene, BakeCache& bakes, const LightmapLayout& layout,
                   const std::vector<Site>& sites)
    : gpuScene_(gpuScene),
      layout_(layout),
      tracer_(gpuScene, bakes, GpuScene::Objects::staticOnly),
      lights_(LightSampler::of(gpuScene, bakes)),
      siteCount_(sites.size()),
      sites_(sites),
      siteTexels_(sites_) {}

std::vector<SiteSurface> Gatherer::evaluateSurfaces() {
    constexpr int sitesPerRow = 1024;
    gl::Gpu& gpu = gpuScene_.gpu();
    const size_t count = layout_.sites.size();
    const gl::TextureShape shape{.format = GL_RGBA32F, .size = {sitesPerRow, count / sitesPerRow + 1}};
    const std::array outputs{gl::Texture(shape), gl::Texture(shape), gl::Texture(shape)};
    gpu.target({outputs[0], outputs[1], outputs[2]})
        .fill(tracer_.program("radiosity/surfaces.pass.glsl")
                  .set("uSites", siteTexels_)
                  .set("uSitesPerRow", sitesPerRow)
                  .set("uSiteCount", static_cast<int>(count)),
              {.cost = gl::cost::depthTrace});
    std::vector<vec4> albedos(count);
    std::vector<vec4> radiances(count);
    std::vector<vec4> emissions(count);
    outputs[0].readTexels(albedos);
    outputs[1].readTexels(radiances);
    outputs[2].readTexels(emissions);

    std::vector<SiteSurface> surfaces(siteCount_, {.diffuse = true});  // Those in the air come last.
    isPlain_.resize(count);
    rarities_.resize(count);
    for (size_t site = 0; site < count; ++site) {
        const Material& material = gpuScene_.materialOf(layout_.charts[layout_.chartOfSite[site]].object);
        surfaces[site] = {albedos[site], radiances[site], material.diffuse()};
        rarities_[site] = {emissions[site], albedos[site].w, radiances[site].w};
        isPlain_[site] = emissions[site] == vec4(0) && albedos[site].w == 0 && radiances[site].w == 0;
    }
    return surfaces;
}

gl::Scratch Gatherer::uploadTasks(vec4 filler) {
    const size_t count = tasks_.size();
    gl::Scratch texels = gpuScene_.gpu().scratch(GL_RGBA32F, batchSizeFor(count));
    tasks_.resize(static_cast<size_t>(Rect{.max = texels->size()}.area()), filler);
    texels->writeTexels(tasks_);
    tasks_.resize(count);
    return texels;
}

Gatherer::Wave Gatherer::castRays(unsigned seed) {
    gl::Gpu& gpu = gpuScene_.gpu();
    const gl::Scratch tasks = uploadTasks({-1, 0, 0, 0});
    const auto texels = [&] { return gpu.scratch(tasks->shape()); };
    Wave wave{{texels(), texels()}, texels()};
    const LightRays toLights{texels(), texels()};
    gpu.target({wave.rays.origins, wave.rays.directions, toLights.directions, toLights.radiance, wave.normals})
        .fill(tracer_.program("radiosity/cast.pass.glsl", lights_->defines())
                  .with(*lights_)
                  .set("uSites", siteTexels_)
                  .set("uSamples", *tasks)
                  .set("uSeed", seed),
              {.cost = gl::cost::filter});
    trace(wave, lights_->empty() ? nullptr : &toLights);
    return wave;
}

Gatherer::Wave Gatherer::continueRays(const Wave& last) {
    gl::Gpu& gpu = gpuScene_.gpu();
    const gl::Scratch steps = uploadTasks({0, 0, 0, -1});
    const auto texels = [&] { return gpu.scratch(steps->shape()); };
    Wave wave{{texels(), texels()}, texels()};
    gpu.target({wave.rays.origins, wave.rays.directions, wave.normals})
        .fill(tracer_.program("radiosity/continue.pass.glsl")
                  .set("uSteps", *steps)
                  .set("uOrigins", *last.rays.origins)
                  .set("uDirections", *last.rays.directions)
                  .set("uNormals", *last.normals)
                  .set("uHits", *last.hits),
              {.cost = gl::cost::filter});
    trace(wave, nullptr);
    return wave;
}

void Gatherer::trace(Wave& wave, const LightRays* toLights) {
    gl::Gpu& gpu = gpuScene_.gpu();
    wave.hits = tracer_.nearestHits(wave.rays);
    // Without rays toward the lights, any textures will do in their place, and one variant of the shader serves.
    const LightRays aimed = toLights != nullptr ? *toLights : LightRays{wave.normals, wave.normals};
    const gl::Scratch shares = toLights != nullptr ? tracer_.transmittance({wave.rays.origins, aimed.directions})
                                                   : gpu.scratch(GL_RGBA32F, wave.hits->size());
    const std::array landings{gpu.scratch(wave.hits->shape()), gpu.scratch(wave.hits->shape())};
    gpu.target({landings[0], landings[1]})
        .fill(tracer_.program("radiosity/land.pass.glsl", lights_->defines())
                  .with(*lights_)
                  .set("uHits", *wave.hits)
                  .set("uDirections", *wave.rays.directions)
                  .set("uLightDirections", *aimed.directions)
                  .set("uLight", *aimed.radiance)
                  .set("uLightShares", *shares)
                  .set("uNormals", *wave.normals)
                  .set("uLightWeight", toLights != nullptr ? 1.0F : 0.0F),
              {.cost = gl::cost::filter});
    for (size_t i = 0; i < landings.size(); ++i) {
        landings_[i].resize(std::max(tasks_.size(), landings_[i].size()));
        landings[i]->readTexels(std::span(landings_[i]).first(tasks_.size()));
    }
}

Gatherer::Fate Gatherer::land(size_t task, uint64_t lot, GatherSample& sample) const {
    constexpr unsigned smallestFloatBits = 0x00800000;  // As in tracing/ray_texels.glsl.
    const vec4 light = landings_[0][task];
    sample.direct += vec3(light);
    const size_t texel = std::bit_cast<unsigned>(light.w) - smallestFloatBits;
    sample.hitSite = texel < layout_.siteOfTexel.size() ? layout_.siteOfTexel[texel] : LightmapLayout::noSite;
    if (sample.hitSite < 0 || isPlain_[static_cast<size_t>(sample.hitSite)]) return Fate::ends;

    const auto& [emission, throughChance, mirrorChance] = rarities_[static_cast<size_t>(sample.hitSite)];
    const float drawn = drawLot(lot);
    if (drawn < throughChance) return Fate::passesThrough;
    if (drawn < throughChance + mirrorChance) return Fate::isMirrored;
    sample.direct += landings_[1][task].x * emission;
    return Fate::ends;
}

void Gatherer::gatherBatch(unsigned seed) {
    constexpr int mostSteps = 12;
    samples_.resize(std::max(tasks_.size(), samples_.size()));
    fates_.resize(samples_.size());
    Wave wave = castRays(seed);
    forEachSite(tasks_.size(), [&](size_t task) {
        GatherSample& sample = samples_[task];
        sample = {.slope = unpackSlope(landings_[1][task].z)};
        fates_[task] = land(task, raysLanded_ + task, sample);
        sample.aimedMoment = luminance(landings_[0][task]) * (unpackSlope(landings_[1][task].w) - sample.slope);
    });

    std::vector<size_t> sampleOfTask;
    for (int step = 0;; ++step) {
        raysLanded_ += tasks_.size();
        std::vector<size_t> open;
        for (size_t task = 0; task < tasks_.size(); ++task) {
            if (fates_[task] == Fate::ends) continue;
            open.push_back(step == 0 ? task : sampleOfTask[task]);
            const auto site = static_cast<size_t>(std::exchange(samples_[open.back()].hitSite, LightmapLayout::noSite));
            tasks_[open.size() - 1] = {fates_[task] == Fate::isMirrored ? layout_.sites[site].normal : vec3(0), task};
        }
        if (open.empty() || step == mostSteps) return;
        sampleOfTask = std::move(open);
        tasks_.resize(sampleOfTask.size());
        wave = continueRays(wave);
        forEachSite(tasks_.size(),
                    [&](size_t task) { fates_[task] = land(task, raysLanded_ + task, samples_[sampleOfTask[task]]); });
    }
}

void Gatherer::gather(std::span<const GatherRequest> requests, unsigned seed, const Receiver& receive,
                      const std::function<void(double)>& progress) {
    constexpr size_t requestsPerRun = 64;
    const size_t batchSize = gpuScene_.gpu().device().software ? 1U << 17U : 1U << 20U;
    const double total = std::accumulate(requests.begin(), requests.end(), 0.0,
                                         [](double sum, GatherRequest request) { return sum + request.sampleCount; });
    double done = 0;
    std::vector<size_t> starts;
    while (!requests.empty()) {
        starts.clear();
        size_t sampleCount = 0;
        for (const GatherRequest& request : requests) {
            if (sampleCount + request.sampleCount > batchSize) break;
            starts.push_back(std::exchange(sampleCount, sampleCount + request.sampleCount));
        }
        tasks_.resize(sampleCount);
        forEachInRuns(starts.size(), requestsPerRun, [&](size_t request) {
            const auto [site, count] = requests[request];
            for (unsigned i = 0; i < count; ++i) tasks_[starts[request] + i] = {site, i, std::bit_width(count - 1), 0};
        });
        gatherBatch(seed);
        forEachInRuns(starts.size(), requestsPerRun, [&](size_t i) {
            receive(requests[i].site, std::span(samples_).subspan(starts[i], requests[i].sampleCount));
        });
        requests = requests.subspan(starts.size());
        done += static_cast<double>(sampleCount);
        progress(done / total);
    }
    tracer_.scene().checkRaysFinished();
}

}  // namespace rl
