#include "core/reflections/chain.hpp"

#include <algorithm>
#include <ranges>

#include "core/reflections/environment/environment.hpp"
#include "core/reflections/refraction/backdrop.hpp"

namespace rl {
namespace {

bool serves(const Method& method, const ViewJob& job) { return job.nesting <= method.traits().deepestView; }

bool reflectsAnything(const GBuffer& layer) {
    return std::ranges::any_of(layer.lobes, [](const Lobe& lobe) { return !lobe.area.empty(); });
}

std::span<const Lobe> lobesOf(const std::optional<GBuffer>& layer) {
    return layer ? layer->lobes : std::span<const Lobe>();
}

}  // namespace

Chain::Chain(const GpuScene& gpuScene, std::vector<MethodPointer> methods)
    : gpuScene_(gpuScene),
      methods_(std::move(methods)),
      cameraLooksUpInForwardPass_(gpuScene.settings().is("reflections.lookup", "forward") &&
                                  !gpuScene.materials().allFeatures().refracts()) {
    const auto last =
        std::ranges::find_if(methods_, [](const MethodPointer& method) { return method->lookup().has_value(); });
    const bool complete = last != methods_.end();
    if (complete) methods_.erase(last + 1, methods_.end());
    namedCount_ = methods_.size();
    if (!complete) methods_.push_back(std::make_unique<EnvironmentMethod>(gpuScene));
    policy_ = RayPolicy::of(methods_, gpuScene);
    refractionPolicy_ = RayPolicy::of(methods_, gpuScene, true);
    lastLookup_ = methods_.back()->lookup().value();
}

void Chain::beginFrame() {
    lastFramesHistory_ = history_;
    for (const MethodPointer& method : methods_) method->beginFrame(history_.frame);
}

void Chain::endFrame() { ++history_.frame; }

void Chain::checkFrames() {
    for (const MethodPointer& method : methods_) method->checkFrames();
}

void Chain::warmUp(const std::function<void()>& drawFrame) {
    const int rays = std::exchange(policy_.raysPerSample, std::min(policy_.raysPerSample, 2));
    warmingUp_ = true;
    drawFrame();
    if (policy_.temporal) drawFrame();
    warmingUp_ = false;
    policy_.raysPerSample = rays;
    history_ = lastFramesHistory_ = {};
}

void Chain::repeatLastFrame(const std::function<void()>& drawFrame) {
    History next = std::exchange(history_, lastFramesHistory_);
    drawFrame();
    history_ = std::move(next);
}

LayerRequest Chain::layersFor(const ViewJob& job) const {
    const auto anyServing = [&](bool Method::Traits::* trait) {
        return std::ranges::any_of(
            methods_, [&](const MethodPointer& method) { return serves(*method, job) && method->traits().*trait; });
    };
    const auto first =
        std::ranges::find_if(methods_, [&](const MethodPointer& method) { return serves(*method, job); });
    const bool looksUpOnly = *first == methods_.back() && !anyServing(&Method::Traits::traces) && !job.wantsSurfaces;
    // The camera's lookup has a pass of its own by default, so that its cost can be told from that of shading.
    const bool inForwardPass = looksUpOnly && (job.nesting > 0 || cameraLooksUpInForwardPass_);
    return {.lookup = inForwardPass ? &lastLookup_ : nullptr,
            .singleSample = anyServing(&Method::Traits::wantsSingleSample)};
}

LitView Chain::light(const View& view, ViewJob job) {
    job.warmsUp = warmingUp_;
    if (gl::Scratch radiance = methods_.front()->drawWholeView(view, job)) {
        // The surfaces are rasterised only for the effects and AOVs that read them.
        GBuffer layer = job.wantsSurfaces || job.aovs != nullptr ? drawView(gpuScene_, view).opaque : GBuffer{};
        if (job.aovs != nullptr) job.aovs->lobe = layer.base();
        layer.color = std::move(radiance);
        return {.view = view, .layers = {.opaque = std::move(layer)}};
    }
    return light(view, drawView(gpuScene_, view, layersFor(job)), job);
}

LitView Chain::light(const View& view, ViewLayers layers, const ViewJob& job) {
    LitView lit{.view = view, .layers = std::move(layers)};
    const GBuffer& opaque = lit.layers.opaque;
    const std::optional<GBuffer>& blended = lit.layers.blended;
    if (job.aovs != nullptr && !opaque.colorOnly()) job.aovs->lobe = opaque.base();
    if (!reflectsAnything(opaque) && !lit.layers.refractive && !(blended && reflectsAnything(*blended))) return lit;

    std::vector<Method::RayResolver> resolvers;
    for (size_t i = 0; i < methods_.size(); ++i) {
        if (serves(*methods_[i], job))
            resolvers.push_back(
                methods_[i]->prepare({view, lit.layers, job, *this, i + 1 < namedCount_, policy_.traced}));
    }
    // Without history to blend, a still scene gives the same pixels in every frame.
    const unsigned seed = policy_.seed + 0x10001U * (policy_.temporal ? history_.frame : 0) +
                          0x9e37U * static_cast<unsigned>(job.nesting);
    const auto jobFor = [&](const Lobe& lobe) {
        const bool primary = job.nesting == 0 && &lobe == opaque.lobes.data();
        return PathIntegrator::Job{gpuScene_,
                                   policy_,
                                   resolvers,
                                   lastLookup_,
                                   view,
                                   lobe,
                                   job.sample,
                                   seed,
                                   primary,
                                   primary ? job.aovs : nullptr,
                                   primary ? job.progress : nullptr};
    };

    const bool keepsHistory = policy_.temporal && job.nesting == 0;
    if (keepsHistory) history_.filters.resize(opaque.lobes.size());
    for (size_t i = 0; i < opaque.lobes.size(); ++i) {
        const Lobe& lobe = opaque.lobes[i];
        if (lobe.area.empty()) continue;
        lit.opaqueReflections.push_back(
            {lobe.specular, reflect(jobFor(lobe), keepsHistory ? &history_.filters[i] : nullptr)});
        if (job.aovs != nullptr && i == 0) job.aovs->reflection = lit.opaqueReflections.back().radiance;
    }
    for (const Lobe& lobe : lobesOf(lit.layers.refractive)) {
        if (lobe.area.empty()) continue;
        lit.refractiveReflections.push_back(
            {lobe.specular, lobe.refracts ? refract(jobFor(lobe), lit, job) : reflect(jobFor(lobe), nullptr)});
    }
    for (const Lobe& lobe : lobesOf(blended)) {
        if (!lobe.area.empty()) lit.blendedReflections.push_back({lobe.specular, reflect(jobFor(lobe), nullptr)});
    }
    for (const MethodPointer& method : methods_) {
        if (serves(*method, job)) method->finishView(lit, job);
    }
    return lit;
}

gl::Scratch Chain::refract(const PathIntegrator::Job& reflecting, const LitView& lit, const ViewJob& job) {
    auto serving = methods_ | std::views::filter([&](const MethodPointer& method) { return serves(*method, job); });
    const auto tracer =
        std::ranges::find_if(serving, [](const MethodPointer& method) { return method->traits().exact; });
    // A tracer follows a ray through glass by itself. The methods before it would miss the far side.
    const bool exact = tracer != serving.end();
    std::vector resolvers(reflecting.resolvers.begin() + (exact ? std::distance(serving.begin(), tracer) : 0),
                          reflecting.resolvers.end());
    const bool endsInSky = dynamic_cast<const EnvironmentMethod*>(methods_.back().get()) != nullptr;
    if (!exact && !methods_.back()->traits().findsSurfaces)
        resolvers.insert(resolvers.end() - 1, backdropResolver(gpuScene_, lit, lastLookup_, !endsInSky));
    const auto volumes =
        exact ? std::nullopt
              : ScreenVolumes::draw(gpuScene_, lit.view, lit.layers.singleSample.value_or(lit.layers.opaque));
    RayPolicy policy = refractionPolicy_;
    if (warmingUp_) policy.raysPerSample = std::min(policy.raysPerSample, 2);
    return reflect({.gpuScene = gpuScene_,
                    .policy = policy,
                    .resolvers = resolvers,
                    .lastLookup = lastLookup_,
                    .view = lit.view,
                    .lobe = reflecting.lobe,
                    .sample = job.sample,
                    .seed = reflecting.seed,
                    .volumes = volumes ? &*volumes : nullptr},
                   nullptr);
}

gl::Scratch Chain::reflect(const PathIntegrator::Job& job, TemporalFilter* temporal) {
    const LobeRadiance found = PathIntegrator::integrate(job);
    if (!job.policy.filtered) return found.radiance;
    const FilteredLobe filtered = filterLobe(gpuScene_.gpu(), job.policy, job.view, job.lobe, found);
    return temporal != nullptr ? temporal->run(gpuScene_, job.view, job.lobe, found, filtered) : filtered.radiance;
}

}  // namespace rl
