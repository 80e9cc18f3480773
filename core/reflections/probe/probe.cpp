#include "core/reflections/probe/bake.hpp"

namespace rl {
namespace {

bool tracesProbeDepth(const Settings& settings) { return settings.is("probe.parallax", "depth"); }
bool refreshesOneFace(const Settings& settings) { return settings.is("probe.refresh", "one-face"); }

/// Cube maps of the static objects, captured when the method is made.
class BakedProbe final : public ProbeMethod {
public:
    explicit BakedProbe(const MethodContext& context)
        : ProbeMethod(context.gpuScene, {"baked-probe/trace", "baked-probe/lookup"},
                      bakeProbes(context, tracesProbeDepth(context.gpuScene.settings()))) {}
};

/// Cube maps of all objects, captured in each frame. The reflections within them come from a bake.
class RealtimeProbe final : public ProbeMethod {
public:
    explicit RealtimeProbe(const MethodContext& context)
        : RealtimeProbe(context.gpuScene, bakeProbes(context, false)) {}

    void beginFrame(unsigned frame) override {
        gl::Layers layers = live_.allLayers();
        // Frame 1 takes the first face.
        if (oneFace_ && std::exchange(filled_, true))
            layers = {(static_cast<int>(frame) + layers.count - 1) % layers.count, 1};
        {
            const auto pass = gpu_.pass("realtime-probe/capture");
            if (layers.count > 1 && drawsWholeCubes(gpu_)) {
                live_.captureWholeCubes(bakedChain_.lastLookup());
            } else {
                live_.capture([&](const View& view, int) { return bakedChain_.light(view, {.nesting = 1}); }, layers);
            }
        }
        const auto pass = gpu_.pass("realtime-probe/filter");
        live_.filter(layers, ProbeSet::quickTaps);
    }

private:
    RealtimeProbe(const GpuScene& gpuScene, const ProbeSetPointer& baked)
        : RealtimeProbe(gpuScene, baked,
                        std::make_shared<ProbeSet>(gpuScene, baked->probes(), tracesProbeDepth(gpuScene.settings()))) {}

    RealtimeProbe(const GpuScene& gpuScene, const ProbeSetPointer& baked, const ProbeSetPointer& live)
        : ProbeMethod(gpuScene, {"realtime-probe/trace", "realtime-probe/lookup"}, live),
          gpu_(gpuScene.gpu()),
          live_(*live),
          bakedChain_(chainShowing(gpuScene, baked)),
          oneFace_(refreshesOneFace(gpuScene.settings())) {}

    gl::Gpu& gpu_;
    ProbeSet& live_;
    Chain bakedChain_;
    bool oneFace_;
    bool filled_ = false;  ///< The first capture takes every face, whatever `probe.refresh` says.
};

std::vector<Option> probeOptions() {
    using namespace declare;
    return {
        integer("probe.resolution", "256", {8, 2048, "texels"}, "The width of a cube face."),
        integer("probe.count", "0", {0, 16},
                "The most probes placed where the scene has none. 0 is one a room, or 6 under depth parallax."),
        choice("probe.parallax", "box", {"none", "box", "depth"},
               "A ray is looked up by direction, projected on the probe's box, or traced through its distance map."),
        choice("probe.contents", "all", {"all", "walls"},
               "walls leaves out the static objects that stand inside the box, which box projection would smear."),
        integer("probe.steps", "96", {2, 1024, "per half turn"},
                "Steps along a ray, by its angle around each probe, under depth parallax.")
            .needs("probe.parallax", {"depth"}),
        integer("probe.bounces", "3", {1, 8}, "Captures in a bake. Each shows the reflections of the one before."),
        choice("probe.refresh", "all", {"all", "one-face"}, "What realtime-probe recaptures in each frame."),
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
