#include "core/reflections/probe/probe_set.hpp"

#include <algorithm>

namespace rl {
namespace {

/// Where rays are traced, lookups are left with rough lobes and the ends of paths, which need little detail.
int lookupResolution(const Settings& settings, bool traceable) {
    const int resolution = settings.integer("probe.resolution");
    return traceable ? std::max(resolution / 4, std::min(resolution, 64)) : resolution;
}

}  // namespace

ProbeSet::ProbeSet(const Stage& stage, std::vector<Probe> probes, bool traceable)
    : stage_(stage),
      probes_(std::move(probes)),
      radiance_(stage.gpu(), lookupResolution(stage.settings(), traceable), layerCount() / 6,
                stage.materials().maxRoughness()) {
    if (!traceable) return;
    const auto cubes = [&](GLenum format) {
        return gl::Texture({.format = format,
                            .size = ivec2(stage.settings().integer("probe.resolution")),
                            .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                            .layers = layerCount()});
    };
    surfaces_ = {cubes(stage.gpu().radianceFormat()), cubes(GL_RGB10_A2), cubes(GL_RGBA16F), cubes(GL_R32F)};
}

View ProbeSet::faceView(int layer, const gl::Texture& maps) const {
    return View::cubeFace(probes_[static_cast<size_t>(layer / 6)].position, layer % 6, maps.size().x,
                          1e-4F * stage_.size());
}

void ProbeSet::capture(const std::function<LitView(const View&, int layer)>& light, int firstLayer, int layerCount) {
    for (int layer = firstLayer; layer < firstLayer + layerCount; ++layer) {
        View view = faceView(layer, radiance_.texture());
        if (stage_.settings().is("probe.contents", "walls"))
            view.emptiedRoom = probes_[static_cast<size_t>(layer / 6)].box;
        radiance_.texture().copyFrom(*light(view, layer).radiance(stage_.gpu()), layer);
        if (surfaces_) captureSurfaces(layer);
    }
    stage_.gpu().offer("faces", radiance_.texture());
}

void ProbeSet::captureSurfaces(int layer) const {
    const View view = faceView(layer, surfaces_->color);
    const GBuffer drawn = drawView(stage_, view).opaque;
    gl::Target({{surfaces_->color, layer},
                {surfaces_->specular, layer},
                {surfaces_->normal, layer},
                {surfaces_->distance, layer}})
        .fill(stage_.gpu().fullscreen("reflections/probe/store.frag").with(view).with(drawn));
}

void ProbeSet::filter(int firstLayer, int layerCount, int taps) const {
    radiance_.filter(stage_.gpu(), firstLayer, layerCount, taps);
}

std::vector<std::pair<std::string, gl::Texture*>> ProbeSet::namedMaps(const std::string& name) {
    std::vector<std::pair<std::string, gl::Texture*>> maps{{name + "-radiance", &radiance_.texture()}};
    if (surfaces_) {
        maps.insert(maps.end(), {{name + "-color", &surfaces_->color},
                                 {name + "-specular", &surfaces_->specular},
                                 {name + "-normal", &surfaces_->normal},
                                 {name + "-distance", &surfaces_->distance}});
    }
    return maps;
}

bool ProbeSet::load(const BakeStore& store, const std::string& name) {
    return std::ranges::all_of(namedMaps(name),
                               [&](const auto& map) { return loadBake(store, map.first, *map.second); });
}

void ProbeSet::save(const BakeStore& store, const std::string& name) {
    for (const auto& [mapName, map] : namedMaps(name)) saveBake(store, mapName, *map);
}

void ProbeSet::bind(gl::Program& program) const {
    std::vector<vec4> rows;
    for (const Probe& probe : probes_)
        rows.insert(rows.end(), {{probe.position, 0}, {probe.box.min, 0}, {probe.box.max, 0}});
    program.with(radiance_).set("uProbes", rows).set("uSceneSize", stage_.size());
    if (!surfaces_) return;
    const gl::Sampling smooth{gl::Filter::bilinear};
    program.set("uProbeColor", surfaces_->color, smooth)
        .set("uProbeSpecular", surfaces_->specular, smooth)
        .set("uProbeSmoothNormal", surfaces_->normal, smooth)
        .set("uProbeNormal", surfaces_->normal)
        .set("uProbeDistance", surfaces_->distance);
}

}  // namespace rl
