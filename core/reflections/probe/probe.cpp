#include "core/reflections/probe/probe.hpp"

#include <map>

#include "core/reflections/probe/placement.hpp"
#include "core/reflections/probe/probe_set.hpp"

namespace rl {
namespace {

using ProbeSetPointer = std::shared_ptr<ProbeSet>;

constexpr int bakedTaps = 32;
constexpr int realtimeTaps = 8;

/// Answers rays from a set of probes.
class ProbeMethod : public Method {
public:
    ProbeMethod(const Stage& stage, std::string name, ProbeSetPointer probes)
        : gpu_(stage.gpu()), name_(std::move(name)), probes_(std::move(probes)) {}

    [[nodiscard]] Traits traits() const override {
        return {.traces = probes_->traceable(), .findsSurfaces = probes_->traceable()};
    }

    Answerer prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            if (probes_->traceable() && rays.stored()) {
                const auto pass = gpu_.pass(name_ + "/trace");
                rays.answerByTracing(
                    rays.program("reflections/probe/trace.frag", probes_->defines())
                        .with(*probes_)
                        .set("uStepAngle", pi / static_cast<float>(gpu_.settings().integer("probe.steps"))));
            }
            const auto pass = gpu_.pass(name_ + "/lookup");
            rays.answerByLookup(*lookup());
        };
    }

    [[nodiscard]] std::optional<Lookup> lookup() const override {
        return Lookup{"reflections/probe/lookup.glsl", probes_->defines(),
                      [this](gl::Program& program) { program.with(*probes_); }};
    }

private:
    gl::Gpu& gpu_;
    std::string name_;
    ProbeSetPointer probes_;
};

/// A chain that shows `probes`, if there are any, and otherwise the environment.
Chain chainShowing(const Stage& stage, const ProbeSetPointer& probes) {
    std::vector<MethodPointer> methods;
    if (probes) methods.push_back(std::make_unique<ProbeMethod>(stage, "probe", probes));
    return {stage, std::move(methods)};
}

bool tracesDepth(const Stage& stage) { return stage.settings().is("probe.parallax", "depth"); }

/// A bake's bounces differ only in their reflections, so the faces that fit in memory are drawn once for all.
class DrawnFaces {
public:
    explicit DrawnFaces(const Stage& stage) : stage_(stage) {}

    ViewLayers draw(const View& view, int layer, bool wantedAgain) {
        constexpr int mostTexels = 1 << 22;  // 128 MB of opaque layers.
        const std::pair key(layer, view.size.x);
        if (const auto found = kept_.find(key); found != kept_.end()) return found->second;
        ViewLayers layers = drawView(stage_, view);
        if (wantedAgain && std::ssize(kept_) < mostTexels / view.whole().area()) kept_.emplace(key, layers);
        return layers;
    }

private:
    const Stage& stage_;
    std::map<std::pair<int, int>, ViewLayers> kept_;  ///< By layer and width.
};

/// Each bounce is a capture that shows the reflections of the one before.
void captureBounces(Stage& stage, ProbeSet& result) {
    stage.update(Stage::Objects::staticOnly);
    // Without lights, drawing a face again with the lookup in its forward pass costs less than a G-buffer.
    const bool redraws = stage.scene().lights.empty();
    const ViewJob job{.nesting = 1};
    DrawnFaces faces(stage);
    ProbeSetPointer previous;
    for (int left = stage.settings().integer("probe.bounces"); left > 0; --left) {
        const ProbeSetPointer next = left > 1 ? std::make_shared<ProbeSet>(stage, result.probes(), false) : nullptr;
        ProbeSet& probes = next ? *next : result;
        Chain chain = chainShowing(stage, previous);
        const auto light = [&](const View& view, int layer) {
            return redraws ? chain.light(view, job) : chain.light(view, faces.draw(view, layer, left > 1), job);
        };
        probes.capture(light, 0, probes.layerCount());
        probes.filter(0, probes.layerCount(), next ? realtimeTaps : bakedTaps);
        previous = next;
    }
}

/// A name that changes with anything that changes the bake.
std::string bakeName(const Stage& stage, bool traceable) {
    Hash hash = stage.staticContent();
    hash.value(traceable).value(stage.materials().lodBias());
    for (const std::string_view key : {"probe.resolution", "probe.count", "probe.parallax", "probe.contents",
                                       "probe.bounces", "texture.filter", "reflections.normals"}) {
        hash.text(stage.settings().text(key));
    }
    if (stage.settings().boolean("reflections.antialias")) hash.text("antialiased");
    return "probes-" + hash.hex();
}

ProbeSetPointer bakeProbes(const MethodContext& context, bool traceable) {
    Stage& stage = context.stage;
    const std::string name = bakeName(stage, traceable);
    // The store is part of the key, so that a bake is saved even if an earlier job without one made it.
    return context.bakes.get<ProbeSet>(name + stage.settings().text("bake.cache"), [&] {
        ProbeSetPointer probes;
        stage.gpu().setUp("probe/place", [&] {
            probes = std::make_shared<ProbeSet>(stage, chooseProbes(stage.scene(), stage.settings()), traceable);
        });
        bool loaded = false;
        if (context.store.load) {
            stage.gpu().setUp("probe/load", [&] {
                loaded = probes->load(context.store, name);
                if (loaded) probes->filter(0, probes->layerCount(), bakedTaps);
            });
        }
        if (!loaded) {
            stage.gpu().setUp("probe/bake", [&] { captureBounces(stage, *probes); });
            stage.gpu().pool().freeIdle();
            probes->save(context.store, name);
        }
        return probes;
    });
}

class RealtimeProbe final : public ProbeMethod {
public:
    RealtimeProbe(const Stage& stage, const ProbeSetPointer& baked, const ProbeSetPointer& live)
        : ProbeMethod(stage, "realtime-probe", live), stage_(stage), live_(*live), inner_(chainShowing(stage, baked)) {}

    void beginFrame() override {
        const bool all = !nextLayer_ || stage_.settings().is("probe.refresh", "all");
        const int first = all ? 0 : *nextLayer_;
        const int count = all ? live_.layerCount() : 1;
        nextLayer_ = (first + count) % live_.layerCount();
        {
            const auto pass = stage_.gpu().pass("realtime-probe/capture");
            live_.capture([&](const View& view, int) { return inner_.light(view, {.nesting = 1}); }, first, count);
        }
        const auto pass = stage_.gpu().pass("realtime-probe/filter");
        live_.filter(first, count, realtimeTaps);
    }

private:
    const Stage& stage_;
    ProbeSet& live_;
    Chain inner_;
    std::optional<int> nextLayer_;  ///< Empty until the first frame, which captures all.
};

}  // namespace

MethodPointer makeBakedProbe(const MethodContext& context) {
    return std::make_unique<ProbeMethod>(context.stage, "baked-probe", bakeProbes(context, tracesDepth(context.stage)));
}

MethodPointer makeRealtimeProbe(const MethodContext& context) {
    const ProbeSetPointer baked = bakeProbes(context, false);
    return std::make_unique<RealtimeProbe>(
        context.stage, baked, std::make_shared<ProbeSet>(context.stage, baked->probes(), tracesDepth(context.stage)));
}

}  // namespace rl
