#include "core/reflections/probe/probe_set.hpp"

#include <algorithm>

namespace rl {
namespace {

FilteredCubes radianceCubes(const GpuScene& gpuScene, size_t count, bool normalised) {
    const int given = gpuScene.settings().integer("probe.resolution");
    // Where rays are traced, lookups are left with rough lobes and the ends of paths, which need less detail.
    const int resolution = tracesProbeDepth(gpuScene.settings()) ? std::max(given / 2, std::min(given, 64)) : given;
    // Normalising compares the roughest level with the baked light.
    return {gpuScene.gpu(), resolution, static_cast<int>(count), normalised ? 1 : gpuScene.materials().maxRoughness(),
            resolution > 64 ? 8 : 16};
}

/// Each box lies relative to its probe, in the box's own axes.
std::vector<vec4> shaderRowsOf(const std::vector<Probe>& probes) {
    std::vector<vec4> rows;
    for (const Probe& probe : probes) {
        const vec3 eye = transformPoint(probe.worldToBox(), probe.position);
        rows.insert(rows.end(), {{probe.position, 0},
                                 {probe.box.min - eye, std::cos(probe.rotation)},
                                 {probe.box.max - eye, std::sin(probe.rotation)}});
    }
    return rows;
}

}  // namespace

bool tracesProbeDepth(const Settings& settings) { return settings.is("probe.parallax", "depth"); }

ProbeSet::ProbeSet(const GpuScene& gpuScene, ProbeLayout layout, bool traceable)
    : gpuScene_(gpuScene),
      layout_(std::move(layout)),
      rows_(shaderRowsOf(layout_.probes)),
      hidesFurniture_(gpuScene.settings().is("probe.contents", "walls")),
      normalised_(gpuScene.settings().boolean("probe.normalise") && gpuScene.lighting().hasBakedLight()),
      radiance_(radianceCubes(gpuScene, layout_.mainCount, normalised_)) {
    if (!traceable) return;
    const auto cubes = [&](GLenum format) {
        return gl::Texture({.format = format,
                            .size = ivec2(gpuScene.settings().integer("probe.resolution")),
                            .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                            .layers = allLayers().count});
    };
    surfaces_ = {cubes(gpuScene.gpu().radianceFormat()), cubes(GL_RGBA16F),
                 cubes(gpuScene.materials().allFeatures().anisotropic ? detailedSurfaceFormat : surfaceFormat)};
}

View ProbeSet::faceView(int layer, const gl::Texture& maps) const {
    return View::cubeFace(layout_.probes[static_cast<size_t>(layer / 6)].position, layer % 6, maps.size().x,
                          1e-4F * gpuScene_.size());
}

View ProbeSet::radianceView(int layer) const {
    View view = faceView(layer, radiance_.texture());
    if (hidesFurniture_) view.hideFurnitureOf = layout_.probes[static_cast<size_t>(layer / 6)];
    return view;
}

void ProbeSet::captureSurfaces(gl::Layers layers) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    const GBufferCubes& maps = surfaces_.value();
    std::vector<View> faces;
    faces.reserve(static_cast<size_t>(layers.count));
    for (int i = 0; i < layers.count; ++i) faces.push_back(faceView(layers.first + i, maps.color));
    if (layers.count > 1 && drawsWholeCubes(gpu)) return drawCubes(gpuScene_, maps, faces);
    for (int layer = layers.first; const View& face : faces) {
        const GBuffer drawn = drawView(gpuScene_, face).opaque;
        gpu.copy(*drawn.color, maps.color, layer);
        gpu.copy(*drawn.base().specular, maps.specular, layer);
        gpu.copy(*drawn.base().surface, maps.surface, layer++);
    }
}

void ProbeSet::copySurfaces(const ProbeSet& other) const {
    for (const auto map : {&GBufferCubes::color, &GBufferCubes::specular, &GBufferCubes::surface}) {
        const gl::Texture& from = other.surfaces_.value().*map;
        glCopyImageSubData(from.name(), from.shape().target, 0, 0, 0, 0, (surfaces_.value().*map).name(),
                           from.shape().target, 0, 0, 0, 0, from.size().x, from.size().y, from.shape().layers);
    }
}

void ProbeSet::shadeRadiance(const ProbeSet& drawn, const Lookup& lookup, gl::Layers layers) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    std::vector<vec4> eyes;
    eyes.reserve(layout_.mainCount);
    for (size_t i = 0; i < layout_.mainCount; ++i) eyes.emplace_back(layout_.probes[i].position, 0);
    gl::Program& program = gpu.pixelPass("reflections/probe/shade.pass.glsl",
                                         lookup.defines + gl::Defines{{"EYE_COUNT", eyes.size()}}, lookup.shader)
                               .with(lookup)
                               .set("uEyes", eyes);
    drawn.bindSurfaces(program);
    radiance_.fill(gpu, program, 0, layers, gl::cost::filter);
    gpu.offerDump("faces", radiance_.texture());
}

void ProbeSet::drawRadiance(const std::function<LitView(const View&, int layer)>& light, gl::Layers layers) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    for (int layer = layers.first; layer < layers.first + layers.count; ++layer)
        gpu.copy(*light(radianceView(layer), layer).radiance(gpu), radiance_.texture(), layer);
    gpu.offerDump("faces", radiance_.texture());
}

void ProbeSet::drawWholeCubes(const Lookup& lookup) const {
    std::vector<View> faces;
    faces.reserve(6 * layout_.mainCount);
    for (int layer = 0; layer < mainLayers().count; ++layer) faces.push_back(radianceView(layer));
    drawCubes(gpuScene_, radiance_.texture(), faces, lookup);
    gpuScene_.gpu().offerDump("faces", radiance_.texture());
}

void ProbeSet::filter(gl::Layers layers) const {
    const int first = layers.first / 6 * 6;
    radiance_.filter(gpuScene_.gpu(), {first, (layers.first + layers.count + 5) / 6 * 6 - first});
}

std::vector<std::pair<std::string, gl::Texture*>> ProbeSet::namedMaps(const std::string& name) {
    std::vector<std::pair<std::string, gl::Texture*>> maps{{name + "-radiance", &radiance_.texture()}};
    if (surfaces_) {
        maps.insert(maps.end(), {{name + "-color", &surfaces_->color},
                                 {name + "-specular", &surfaces_->specular},
                                 {name + "-surface", &surfaces_->surface}});
    }
    return maps;
}

bool ProbeSet::load(const BakeStore& store, const std::string& name) {
    const auto loadMap = [&](const auto& map) { return loadBake(store, map.first, *map.second); };
    if (!std::ranges::all_of(namedMaps(name), loadMap)) return false;
    filter(mainLayers());
    return true;
}

void ProbeSet::save(const BakeStore& store, const std::string& name) {
    for (const auto& [mapName, map] : namedMaps(name)) saveBake(store, mapName, *map);
}

gl::Defines ProbeSet::defines() const {
    return {
        {"PROBE_COUNT", layout_.probes.size()},
        {"MAIN_PROBES", layout_.mainCount},
        {"PROBES_TURN", std::ranges::any_of(layout_.probes, [](const Probe& probe) { return probe.rotation != 0; })},
        {"PROBES_NORMALISED", normalised_}};
}

void ProbeSet::bind(gl::Program& program) const {
    program.with(radiance_).set("uProbes", rows_).set("uSceneSize", gpuScene_.size());
}

void ProbeSet::bindSurfaces(gl::Program& program) const {
    const GBufferCubes& maps = surfaces_.value();
    program.set("uProbeColor", maps.color, {gl::Filter::bilinear})
        .set("uProbeSpecular", maps.specular, {gl::Filter::bilinear})
        .set("uProbeSurface", maps.surface);
}

}  // namespace rl
