#include "core/reflections/probe/bake.hpp"

#include <map>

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
void captureBounces(GpuScene& gpuScene, ProbeBake& bake) {
    gpuScene.update(GpuScene::Objects::staticOnly);
    const ProbeSet& last = *bake.probes;
    if (last.traceable()) last.captureSurfaces(last.allLayers());
    // Without lights, drawing a face again with the lookup in its forward pass costs less than a G-buffer.
    const bool redraws = gpuScene.source().lights.empty();
    const ViewJob job{.nesting = 1};
    DrawnFaces faces(gpuScene);
    ProbeSetPointer previous;
    for (int left = gpuScene.settings().integer("probe.bounces"); left > 0; --left) {
        const ProbeSetPointer next = left == 1   ? bake.probes
                                     : left == 2 ? bake.inner
                                                 : std::make_shared<ProbeSet>(gpuScene, last.layout(), false);
        Chain chain = chainShowing(gpuScene, previous);
        const auto light = [&](const View& view, int layer) {
            return redraws ? chain.light(view, job) : chain.light(view, faces.draw(view, layer, left > 1), job);
        };
        if (last.shadesRadiance()) {
            next->shadeRadiance(last, chain.lastLookup(), last.mainLayers());
        } else {
            next->drawRadiance(light, last.mainLayers());
        }
        next->filter(last.mainLayers());
        previous = next;
    }
}

/// A name that changes with anything that changes the bake.
std::string bakeName(const GpuScene& gpuScene) {
    Hash hash = gpuScene.staticContent();
    hash.value(gpuScene.materials().lodBias());
    for (const std::string_view key :
         {"probe.resolution", "probe.count", "probe.parallax", "probe.contents", "probe.bounces", "probe.normalise",
          "texture.filter", "reflections.normals", "reflections.antialias"}) {
        hash.text(gpuScene.settings().text(key));
    }
    return "probes-" + hash.hex();
}

}  // namespace

std::shared_ptr<const ProbeBake> bakeProbes(const MethodContext& context) {
    GpuScene& gpuScene = context.gpuScene;
    const Settings& settings = gpuScene.settings();
    const BakeStore& store = context.store;
    const std::string name = bakeName(gpuScene);
    // The store is part of the key, so that a bake is saved even if an earlier job without one made it.
    return context.bakes.get<ProbeBake>(name + settings.text("bake.cache"), [&] {
        auto bake = std::make_shared<ProbeBake>();
        gpuScene.gpu().setUp("probe/place", [&] {
            const ProbeLayout layout = chooseProbes(gpuScene.source(), settings);
            bake->probes = std::make_shared<ProbeSet>(gpuScene, layout, tracesProbeDepth(settings));
            if (settings.integer("probe.bounces") > 1)
                bake->inner = std::make_shared<ProbeSet>(gpuScene, layout, false);
        });
        bool loaded = false;
        if (store.load) {
            gpuScene.gpu().setUp("probe/load", [&] {
                loaded = bake->probes->load(store, name) && (!bake->inner || bake->inner->load(store, name + "-inner"));
            });
        }
        if (loaded) return bake;
        gpuScene.gpu().setUp("probe/bake", [&] { captureBounces(gpuScene, *bake); });
        gpuScene.gpu().pool().freeIdle();
        bake->probes->save(store, name);
        if (bake->inner) bake->inner->save(store, name + "-inner");
        return bake;
    });
}

}  // namespace rl
