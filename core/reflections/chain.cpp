#include "core/reflections/chain.hpp"

#include <algorithm>

#include "core/reflections/environment_method.hpp"

namespace rl {
namespace {

bool serves(const Method& method, const ViewJob& job) { return job.nesting <= method.traits().deepestView; }

}  // namespace

Chain::Chain(const Stage& stage, std::vector<MethodPointer> methods) : stage_(stage), methods_(std::move(methods)) {
    const auto last =
        std::ranges::find_if(methods_, [](const MethodPointer& method) { return method->lookup().has_value(); });
    const bool complete = last != methods_.end();
    if (complete) methods_.erase(last + 1, methods_.end());
    namedCount_ = methods_.size();
    if (!complete) methods_.push_back(makeEnvironmentMethod(stage));
    policy_ = RayPolicy::of(methods_, stage);
    lastLookup_ = methods_.back()->lookup().value();
}

void Chain::beginFrame() {
    for (const MethodPointer& method : methods_) method->beginFrame();
}

void Chain::endFrame() {
    for (const MethodPointer& method : methods_) method->endFrame();
    if (policy_.temporal) ++frame_;  // Otherwise a still scene gives the same pixels in every frame.
}

void Chain::rehearse(const std::function<void()>& drawFrame) {
    const int rays = std::exchange(policy_.raysPerSample, std::min(policy_.raysPerSample, 2));
    drawFrame();
    if (policy_.temporal) drawFrame();
    policy_.raysPerSample = rays;
    temporal_ = {};
    frame_ = 0;
}

LayerRequest Chain::layersFor(const View& view, const ViewJob& job) const {
    const auto anyServing = [&](bool Method::Traits::*trait) {
        return std::ranges::any_of(
            methods_, [&](const MethodPointer& method) { return serves(*method, job) && method->traits().*trait; });
    };
    const auto first =
        std::ranges::find_if(methods_, [&](const MethodPointer& method) { return serves(*method, job); });
    const bool looksUpOnly = *first == methods_.back() && !anyServing(&Method::Traits::traces) && !job.wantsSurfaces;
    // Unasked, it must change neither the picture nor the camera's list of passes.
    const bool asked = stage_.settings().is("reflections.lookup", "forward");
    return {.lookup = looksUpOnly && (asked || job.nesting > 0) ? &lastLookup_ : nullptr,
            .onlyIfUnlit = !asked && (view.msaa > 1 || policy_.traced),
            .unmixed = anyServing(&Method::Traits::wantsUnmixed)};
}

LitView Chain::light(const View& view, const ViewJob& job) {
    return light(view, drawView(stage_, view, layersFor(view, job)), job);
}

LitView Chain::light(const View& view, ViewLayers layers, const ViewJob& job) {
    LitView lit{.view = view, .layers = std::move(layers)};
    const bool opaqueReflects = !lit.layers.opaque.reflecting.empty();
    const bool blendedReflects = lit.layers.blended && !lit.layers.blended->reflecting.empty();
    if (!opaqueReflects && !blendedReflects) return lit;

    const bool observed = stage_.gpu().profiler().observed();
    std::vector<Method::Answerer> answerers;
    for (size_t i = 0; i < methods_.size(); ++i) {
        if (!serves(*methods_[i], job)) continue;
        answerers.push_back(
            methods_[i]->prepare({view, lit.layers, job, *this, i + 1 < namedCount_, policy_.traced || observed}));
    }
    const unsigned seed = static_cast<unsigned>(stage_.settings().integer("seed")) + 0x10001U * frame_ +
                          0x9e37U * static_cast<unsigned>(job.nesting);
    const auto reflectLayer = [&](const GBuffer& layer, bool primary) {
        const bool inspected = primary && observed;
        return reflect({stage_, policy_, answerers, lastLookup_, view, layer, job.sample, seed, inspected,
                        primary ? job.progress : nullptr},
                       primary);
    };
    if (opaqueReflects) lit.opaqueReflection = reflectLayer(lit.layers.opaque, job.nesting == 0);
    if (blendedReflects) lit.blendedReflection = reflectLayer(*lit.layers.blended, false);
    return lit;
}

gl::Scratch Chain::reflect(const PathFollower::Job& job, bool keepsHistory) {
    LobeRadiance lobes = PathFollower::follow(job);
    if (!policy_.filtered) return lobes.radiance;
    lobes.radiance = filterLobes(stage_.gpu(), policy_, job.view, job.layer, lobes);
    return policy_.temporal && keepsHistory ? temporal_.run(stage_.gpu(), job.view, job.layer, lobes) : lobes.radiance;
}

}  // namespace rl
