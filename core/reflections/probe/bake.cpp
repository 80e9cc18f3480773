#include "core/reflections/probe/bake.hpp"

#include <map>

#include "core/reflections/probe/placement.hpp"

namespace rl {
namespace {

/// A bake's bounces differ only in their reflections, so the faces that fit in memory are drawn once for all.
class DrawnFaces {
public:
    explicit DrawnFaces(const GpuScene& gpuScene) : gpuScene_(gpuScene) {}

    ViewLayers draw(const View& view, int layer, bool wantedAgain) {
        constexpr int mostTexels = 1 << 22;  // That is 100 MB of G-buffers.
        const std::pair key(layer, view.size.x);
        if (const auto found = kept_.find(key); found != kept_.end()) return found->second;
        ViewLayers layers = drawView(gpuScene_, view);
        if (wantedAgain && std::ssize(kept_) < mostTexels / view.whole().area()) kept_.emplace(key, layers);
        return layers;
    }

private:
    const GpuScene& gpuScene_;
    std::map<std::pair<int, int>, ViewLayers> kept_;  ///< By layer and width.
};

/// Each bounce is a capture that shows the reflections of the one before.
void captureBounces(GpuScene& gpuScene, ProbeSet& result) {
    gpuScene.update(GpuScene::Objects::staticOnly);
    // Without lights, drawing a face again with the lookup in its forward pass costs less than a G-buffer.
    const bool redraws = gpuScene.source().lights.empty();
    const ViewJob job{.nesting = 1};
    DrawnFaces faces(gpuScene);
    ProbeSetPointer previous;
    for (int left = gpuScene.settings().integer("probe.bounces"); left > 0; --left) {
        const ProbeSetPointer next = left > 1 ? std::make_shared<ProbeSet>(gpuScene, result.probes(), false) : nullptr;
        ProbeSet& probes = next ? *next : result;
        Chain chain = chainShowing(gpuScene, previous);
        const auto light = [&](const View& view, int layer) {
            return redraws ? chain.light(view, job) : chain.light(view, faces.draw(view, layer, left > 1), job);
        };
        probes.capture(light, probes.allLayers());
        probes.filter(probes.allLayers(), next ? ProbeSet::quickTaps : ProbeSet::smoothTaps);
        previous = next;
    }
}

/// A name that changes with anything that changes the bake.
std::string bakeName(const GpuScene& gpuScene, bool traceable) {
    Hash hash = gpuScene.staticContent();
    hash.value(traceable).value(gpuScene.materials().lodBias());
    for (const std::string_view key :
         {"probe.resolution", "probe.count", "probe.parallax", "probe.contents", "probe.bounces", "texture.filter",
          "reflections.normals", "reflections.antialias"}) {
        hash.text(gpuScene.settings().text(key));
    }
    return "probes-" + hash.hex();
}

}  // namespace

ProbeSetPointer bakeProbes(const MethodContext& context, bool traceable) {
    GpuScene& gpuScene = context.gpuScene;
    const std::string name = bakeName(gpuScene, traceable);
    // The store is part of the key, so that a bake is saved even if an earlier job without one made it.
    return context.bakes.get<ProbeSet>(name + gpuScene.settings().text("bake.cache"), [&] {
        ProbeSetPointer probes;
        gpuScene.gpu().setUp("probe/place", [&] {
            probes =
                std::make_shared<ProbeSet>(gpuScene, chooseProbes(gpuScene.source(), gpuScene.settings()), traceable);
        });
        bool loaded = false;
        if (context.store.load) {
            gpuScene.gpu().setUp("probe/load", [&] {
                loaded = probes->load(context.store, name);
                if (loaded) probes->filter(probes->allLayers(), ProbeSet::smoothTaps);
            });
        }
        if (!loaded) {
            gpuScene.gpu().setUp("probe/bake", [&] { captureBounces(gpuScene, *probes); });
            gpuScene.gpu().pool().freeIdle();
            probes->save(context.store, name);
        }
        return probes;
    });
}

}  // namespace rl
