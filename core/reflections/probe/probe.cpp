#include "core/reflections/probe/bake.hpp"

namespace rl {
namespace {

bool refreshesOneFace(const Settings& settings) { return settings.is("probe.refresh", "one-face"); }

/// Cube maps of the static objects, captured when the method is made.
class BakedProbe final : public ProbeMethod {
public:
    explicit BakedProbe(const MethodContext& context) : BakedProbe(context.gpuScene, bakeProbes(context)) {}

private:
    // The set keeps the whole bake in use, and so in the cache.
    BakedProbe(GpuScene& gpuScene, const std::shared_ptr<const ProbeBake>& bake)
        : ProbeMethod(gpuScene, {"baked-probe/trace", "baked-probe/lookup"}, {bake, bake->probes.get()}) {
        if (!needsVeil()) return;
        gpuScene.gpu().setUp("probe/bake", [&] {
            gpuScene.update(GpuScene::Objects::staticOnly);
            captureVeil();
        });
    }
};

/// Cube maps of all objects. Each frame repeats the last capture of the bake, so a still scene gives the same maps.
class RealtimeProbe final : public ProbeMethod {
public:
    explicit RealtimeProbe(const MethodContext& context) : RealtimeProbe(context.gpuScene, *bakeProbes(context)) {}

    void beginFrame(unsigned frame) override {
        gl::Layers layers = refreshesGaps_ ? live_.allLayers() : live_.mainLayers();
        // Frame 1 takes the first face.
        if (oneFace_ && std::exchange(filled_, true))
            layers = {(static_cast<int>(frame) + layers.count - 1) % layers.count, 1};
        const gl::Layers mainLayers{layers.first, std::min(layers.count, live_.mainLayers().count)};
        {
            const auto pass = gpu_.pass("realtime-probe/capture");
            if (live_.traceable()) live_.captureSurfaces(layers);
            captureRadiance(mainLayers);
            if (needsVeil()) captureVeil();
        }
        const auto pass = gpu_.pass("realtime-probe/filter");
        live_.filter(mainLayers);
    }

private:
    RealtimeProbe(const GpuScene& gpuScene, const ProbeBake& bake)
        : RealtimeProbe(gpuScene, bake,
                        std::make_shared<ProbeSet>(gpuScene, bake.probes->layout(), bake.probes->traceable())) {}

    RealtimeProbe(const GpuScene& gpuScene, const ProbeBake& bake, const ProbeSetPointer& live)
        : ProbeMethod(gpuScene, {"realtime-probe/trace", "realtime-probe/lookup"}, live),
          gpu_(gpuScene.gpu()),
          live_(*live),
          innerChain_(chainShowing(gpuScene, bake.inner)),
          refreshesGaps_(gpuScene.settings().is("probe.refresh", "all")),
          oneFace_(refreshesOneFace(gpuScene.settings())) {
        if (live_.traceable()) live_.copySurfaces(*bake.probes);
    }

    void captureRadiance(gl::Layers layers) {
        if (live_.shadesRadiance()) return live_.shadeRadiance(live_, innerChain_.lastLookup(), layers);
        if (layers.count > 1 && drawsWholeCubes(gpu_)) return live_.drawWholeCubes(innerChain_.lastLookup());
        live_.drawRadiance([&](const View& view, int) { return innerChain_.light(view, {.nesting = 1}); }, layers);
    }

    gl::Gpu& gpu_;
    ProbeSet& live_;
    Chain innerChain_;
    bool refreshesGaps_;
    bool oneFace_;
    bool filled_ = false;  ///< The first capture takes every face, even under `one-face`.
};

std::vector<Option> probeOptions() {
    using namespace declare;
    return {
        integer("probe.resolution", "256", {8, 2048, "texels"}, "The width of a cube face."),
        integer("probe.count", "0", {0, 16},
                "The most probes placed where the scene has none. 0 is one a room, and under depth parallax up to 3 "
                "more for what those miss."),
        choice("probe.parallax", "depth", {"none", "box", "depth"},
               "A ray is looked up by direction, projected on the probe's box, or traced through its depth."),
        choice("probe.contents", "all", {"all", "walls"},
               "walls leaves the static objects that stand inside the box out of lookups, which would smear them."),
        integer("probe.steps", "96", {2, 1024, "per half turn"},
                "Steps along a ray, by its angle around each probe, under depth parallax. A rough ray takes a third as "
                "many.")
            .needs("probe.parallax", {"depth"}),
        boolean(
            "probe.normalise", "true",
            "Scales lookups to agree with the baked light, so that a bright window does not shine on a shaded floor."),
        integer("probe.bounces", "3", {1, 8}, "Captures in a bake. Each shows the reflections of the one before."),
        choice("probe.refresh", "main", {"all", "main", "one-face"},
               "What realtime-probe recaptures in each frame. main leaves the probes behind the furniture baked."),
    };
}

std::vector<Knob> probeKnobs() {
    return {{"probe.parallax", {"box", "depth"}, 0.5},
            {"probe.contents", {"all", "walls"}, 0.12},
            {"probe.count", {"0", "3", "6", "10"}, 0.12},
            {"probe.steps", {"12", "24", "48", "96"}, 0.12, tracesProbeDepth},
            {"probe.resolution", {"64", "128", "256", "512"}, 0.1}};
}

}  // namespace

MethodInfo bakedProbeMethod() {
    return {.name = "baked-probe",
            .summary = "Cube maps of the static objects, captured once",
            .section = "probe",
            .options = probeOptions(),
            .ignoredOptions = {"probe.refresh"},
            .knobs = probeKnobs(),
            .tracesRays = tracesProbeDepth,
            .create = createMethod<BakedProbe>};
}

MethodInfo realtimeProbeMethod() {
    return {.name = "realtime-probe",
            .summary = "Cube maps of all objects, captured in each frame",
            .section = "probe",
            .knobs = probeKnobs(),
            .tracesRays = tracesProbeDepth,
            .keepsHistory = refreshesOneFace,
            .create = createMethod<RealtimeProbe>};
}

}  // namespace rl
