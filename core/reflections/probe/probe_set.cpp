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

ProbeSet::ProbeSet(const GpuScene& gpuScene, std::vector<Probe> probes, bool traceable)
    : gpuScene_(gpuScene),
      probes_(std::move(probes)),
      hidesFurniture_(gpuScene.settings().is("probe.contents", "walls")),
      radiance_(gpuScene.gpu(), lookupResolution(gpuScene.settings(), traceable), layerCount() / 6,
                gpuScene.materials().maxRoughness()) {
    if (!traceable) return;
    const auto cubes = [&](GLenum format) {
        return gl::Texture({.format = format,
                            .size = ivec2(gpuScene.settings().integer("probe.resolution")),
                            .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                            .layers = layerCount()});
    };
    surfaces_ = {cubes(gpuScene.gpu().radianceFormat()), cubes(GL_RGB10_A2), cubes(GL_RGBA16F), cubes(GL_R32F)};
}

View ProbeSet::faceView(int layer, const gl::Texture& maps) const {
    return View::cubeFace(probes_[static_cast<size_t>(layer / 6)].position, layer % 6, maps.size().x,
                          1e-4F * gpuScene_.size());
}

View ProbeSet::radianceView(int layer) const {
    View view = faceView(layer, radiance_.texture());
    if (hidesFurniture_) view.hideFurnitureOf = probes_[static_cast<size_t>(layer / 6)];
    return view;
}

void ProbeSet::capture(const std::function<LitView(const View&, int layer)>& light, gl::Layers layers) {
    gl::Gpu& gpu = gpuScene_.gpu();
    for (int layer = layers.first; layer < layers.first + layers.count; ++layer) {
        gpu.copy(*light(radianceView(layer), layer).radiance(gpu), radiance_.texture(), layer);
        if (surfaces_) captureSurfaces(layer);
    }
    gpu.offerDump("faces", radiance_.texture());
}

void ProbeSet::captureWholeCubes(const Lookup& lookup) {
    std::vector<View> faces;
    faces.reserve(static_cast<size_t>(layerCount()));
    for (int layer = 0; layer < layerCount(); ++layer) faces.push_back(radianceView(layer));
    drawCubes(gpuScene_, radiance_.texture(), faces, lookup);
    for (int layer = 0; surfaces_ && layer < layerCount(); ++layer) captureSurfaces(layer);
    gpuScene_.gpu().offerDump("faces", radiance_.texture());
}

void ProbeSet::captureSurfaces(int layer) const {
    const View view = faceView(layer, surfaces_->color);
    const GBuffer drawn = drawView(gpuScene_, view).opaque;
    gpuScene_.gpu()
        .target({{surfaces_->color, layer},
                 {surfaces_->specular, layer},
                 {surfaces_->normal, layer},
                 {surfaces_->distance, layer}})
        .fill(gpuScene_.gpu().fullscreen("reflections/probe/store.frag").with(view).with(drawn));
}

void ProbeSet::filter(gl::Layers layers, int taps) const { radiance_.filter(gpuScene_.gpu(), layers, taps); }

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
    program.with(radiance_).set("uProbes", rows).set("uSceneSize", gpuScene_.size());
    if (!surfaces_) return;
    const gl::Sampling smooth{gl::Filter::bilinear};
    program.set("uProbeColor", surfaces_->color, smooth)
        .set("uProbeSpecular", surfaces_->specular, smooth)
        .set("uProbeSmoothNormal", surfaces_->normal, smooth)
        .set("uProbeNormal", surfaces_->normal)
        .set("uProbeDistance", surfaces_->distance);
}

}  // namespace rl
