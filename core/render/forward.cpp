#include "core/render/forward.hpp"

#include <algorithm>

#include "core/render/ambient_occlusion.hpp"
#include "core/render/draw_list.hpp"
#include "core/render/object_draws.hpp"

namespace rl {
namespace {

gl::DrawState blendedState(const View& view) {
    return {.scissor = view.crop,
            .blend = gl::Blend::over,
            .depthTest = GL_GEQUAL,
            .clipPlane = view.clipPlane.has_value()};
}

/// The sky fills the pixels whose depth is still as it was cleared.
gl::DrawState skyState(const View& view) { return {.scissor = view.crop, .depthTest = GL_EQUAL}; }

void drawSolids(const DrawSetup& setup, const View& view, std::vector<size_t> objects) {
    groupIntoBatches(setup.scene, setup.style, objects);
    setup.scene.gpu().beginCommands(int64_t{gl::cost::filter} * view.crop.area());
    drawObjects(setup, view, objects);
}

/// Calls `draw(setup, objects)` so that a double-sided object shows its back faces before its front faces. Coloured
/// glass first multiplies what lies behind it, which `tintTarget` holds.
void drawBlendedInOrder(DrawSetup setup, const gl::Target& tintTarget, std::span<const size_t> objects,
                        const auto& draw) {
    const auto tints = [&](size_t object) { return setup.scene.summaryOf(object).features.tints; };
    const auto isDoubleSided = [&](size_t object) { return setup.scene.materialOf(object).doubleSided; };
    const auto drawSide = [&](gl::Cull cull, std::span<const size_t> run) {
        if (tints(run.front())) {
            gl::DrawState multiplying = setup.state;
            multiplying.blend = gl::Blend::multiply;
            draw({setup.scene, tintTarget, multiplying, {.cull = cull, .output = DrawOutput::tint, .unbent = true}},
                 run.first(1));
        }
        setup.style.cull = cull;
        draw(setup, run);
    };
    while (!objects.empty()) {
        if (isDoubleSided(objects.front())) drawSide(gl::Cull::front, objects.first(1));
        const auto startsRun = [&](size_t object) { return isDoubleSided(object) || tints(object); };
        const auto count =
            static_cast<size_t>(std::find_if(objects.begin() + 1, objects.end(), startsRun) - objects.begin());
        drawSide(gl::Cull::back, objects.first(count));
        objects = objects.subspan(count);
    }
}

GBuffer allocateLayer(const GpuScene& scene, const View& view, const DrawList& list) {
    return GBuffer::allocate(scene.gpu(), view.size, view.msaa, list.reflectingArea,
                             scene.materials().allFeatures().anisotropic);
}

/// Draws the objects once more, over the depths that they have left. Only they then pay for the lobe.
void addLobe(const GpuScene& scene, const View& view, const DrawList& list, DrawOutput output, gl::Blend blend,
             const gl::Scratch& depth, GBuffer& layer) {
    if (list.objects.empty()) return;
    const bool refracts = output == DrawOutput::refraction;
    Lobe& lobe =
        layer.lobes.emplace_back(Lobe::allocate(scene.gpu(), view.size, view.msaa, list.reflectingArea, refracts));
    lobe.refracts = refracts;
    const gl::Target target = scene.gpu().target({nullptr, lobe.specular, lobe.surface}, depth);
    target.clear(1).clear(2, noSurface);
    gl::DrawState state = blendedState(view);
    state.blend = blend;
    drawObjects({scene, target, state, {.output = output}}, view, list.objects);
}

void addCoat(const GpuScene& scene, const View& view, const DrawList& list, gl::Blend blend, const gl::Scratch& depth,
             GBuffer& layer) {
    if (!scene.materials().allFeatures().coated) return;
    const auto isCoated = [](const Material& material) { return material.clearcoat.weight > 0 && !material.unlit; };
    addLobe(scene, view, list.only(scene, view, isCoated), DrawOutput::coat, blend, depth, layer);
}

/// Forward shading needs occlusion before it runs, so normals and depths are drawn ahead of it.
gl::Scratch drawOcclusion(const GpuScene& scene, const View& view, const DrawList& list) {
    gl::Gpu& gpu = scene.gpu();
    const gl::Scratch surface = gpu.scratch(surfaceFormat, view.size);
    {
        const auto pass = gpu.pass("ao/prepass");
        const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
        const gl::Target target = gpu.target({nullptr, nullptr, surface}, depth);
        target.clear(2, noSurface).clearDepth(0);
        drawSolids({scene, target, solidState(view), {.shaded = false}}, view, list.objects);
    }
    return ambientOcclusion(gpu, view, *surface, view.occlusionRadius);
}

GBuffer drawOpaque(const GpuScene& scene, const View& view, const gl::Scratch& depth, const Lookup* lookup) {
    gl::Gpu& gpu = scene.gpu();
    const DrawList list = DrawList::of(scene, view, false);
    const gl::Scratch occlusion = view.occlusionRadius > 0 ? drawOcclusion(scene, view, list) : nullptr;
    const auto pass = gpu.pass("view/opaque");
    GBuffer layer =
        lookup != nullptr ? GBuffer::allocateColor(gpu, view.size, view.msaa) : allocateLayer(scene, view, list);
    const gl::Target target = layer.target(gpu, depth);
    target.clearDepth(0);
    drawSolids({scene, target, solidState(view), {.occlusion = occlusion.get(), .lookup = lookup}}, view, list.objects);
    target.fill(
        gpu.fullscreen("environment/sky.frag", {{"CUBE_FACES", false}}).with(view).with(scene.environment().cube()),
        skyState(view));
    if (lookup == nullptr) addCoat(scene, view, list, gl::Blend::replace, depth, layer);
    if (view.msaa == 1) layer.offerDumps(gpu);
    return layer;
}

GBuffer drawRefractive(const GpuScene& scene, const View& view, const DrawList& list, const gl::Scratch& depth) {
    const auto pass = scene.gpu().pass("view/refractive");
    GBuffer layer = allocateLayer(scene, view, list);
    const gl::Target target = layer.target(scene.gpu(), depth);
    target.clear(0).clear(1).clear(2, noSurface);
    drawSolids({scene, target, solidState(view), {}}, view, {list.objects.rbegin(), list.objects.rend()});
    addCoat(scene, view, list, gl::Blend::replace, depth, layer);
    addLobe(scene, view, list, DrawOutput::refraction, gl::Blend::replace, depth, layer);
    return layer;
}

void blendOnto(const GpuScene& scene, const View& view, const DrawList& list, const GBuffer& layer,
               const gl::Scratch& tint, const gl::Scratch& depth, const Lookup* lookup) {
    const gl::Target target = layer.target(scene.gpu(), depth);
    drawBlendedInOrder(
        {scene, target, blendedState(view), {.lookup = lookup}}, scene.gpu().target({layer.color, tint}, depth),
        list.objects,
        [&](const DrawSetup& setup, std::span<const size_t> objects) { drawObjects(setup, view, objects); });
}

/// The layer, and its tint as a colour, which may be null.
std::pair<GBuffer, GBuffer> drawBlended(const GpuScene& scene, const View& view, const DrawList& list,
                                        const gl::Scratch& depth) {
    gl::Gpu& gpu = scene.gpu();
    const auto pass = gpu.pass("view/blended");
    GBuffer layer = allocateLayer(scene, view, list);
    layer.target(gpu).clear(0).clear(1).clear(2, noSurface);
    GBuffer tint;
    if (std::ranges::any_of(list.objects, [&](size_t object) { return scene.summaryOf(object).features.tints; })) {
        tint = GBuffer::allocateColor(gpu, view.size, view.msaa);
        tint.target(gpu).clear(0, vec4(1));
    }
    blendOnto(scene, view, list, layer, tint.color, depth, nullptr);
    addCoat(scene, view, list, gl::Blend::over, depth, layer);
    return {layer, tint};
}

GBuffer resolveMsaa(gl::Gpu& gpu, const View& view, const GBuffer& samples) {
    if (view.msaa == 1) return samples;
    const auto pass = gpu.pass("view/msaa");
    GBuffer layer = resolveSamples(gpu, samples, view.crop, Resolve::average);
    layer.offerDumps(gpu);
    return layer;
}

/// Without a lookup, it draws only the opaque objects.
void drawCubeLayers(const GpuScene& scene, std::initializer_list<gl::Attachment> outputs, std::span<const View> faces,
                    const Lookup* lookup) {
    gl::Gpu& gpu = scene.gpu();
    const int layerCount = static_cast<int>(faces.size());
    const gl::Scratch depth = gpu.scratch({.format = GL_DEPTH_COMPONENT32F,
                                           .size = faces[0].size,
                                           .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                                           .layers = layerCount});
    const gl::Target target = gpu.target(outputs, depth);
    const auto facesFrom = [&](int firstLayer) { return faces.subspan(static_cast<size_t>(firstLayer)).first<6>(); };
    const DrawStyle style{.lookup = lookup};

    target.clearDepth(0);
    for (int first = 0; first < layerCount; first += 6) {
        std::vector<size_t> objects = DrawList::aroundEye(scene, facesFrom(first)[0], false).objects;
        groupIntoBatches(scene, style, objects);
        gpu.beginCommands(int64_t{6} * gl::cost::filter * faces[0].crop.area());
        drawObjectsToCube({scene, target, solidState(faces[0]), style}, facesFrom(first), first, objects);
    }
    target.fillLayers(gpu.fullscreen("environment/sky.frag", {{"CUBE_FACES", true}}).with(scene.environment().cube()),
                      {0, layerCount}, skyState(faces[0]));
    for (int first = 0; lookup != nullptr && first < layerCount; first += 6) {
        drawBlendedInOrder({scene, target, blendedState(faces[0]), style}, target,
                           DrawList::aroundEye(scene, facesFrom(first)[0], true).objects,
                           [&](const DrawSetup& setup, std::span<const size_t> objects) {
                               drawObjectsToCube(setup, facesFrom(first), first, objects);
                           });
    }
}

}  // namespace

ViewLayers drawView(const GpuScene& scene, const View& view, const LayerRequest& request) {
    gl::Gpu& gpu = scene.gpu();
    const gl::Scratch depth = gpu.scratch({.format = GL_DEPTH_COMPONENT32F, .size = view.size, .samples = view.msaa});
    ViewLayers layers{.opaque = drawOpaque(scene, view, depth, request.lookup)};
    DrawList blended = DrawList::of(scene, view, true);
    if (request.lookup != nullptr && !blended.objects.empty()) {
        const auto pass = gpu.pass("view/blended");
        blendOnto(scene, view, blended, layers.opaque, nullptr, depth, request.lookup);
    }
    if (request.singleSample && view.msaa > 1) {
        const auto pass = gpu.pass("view/unmix");
        layers.singleSample = resolveSamples(gpu, layers.opaque, view.crop, Resolve::farthest);
    }
    // The opaque samples are resolved first, so that the blended layer can have their memory.
    layers.opaque = resolveMsaa(gpu, view, layers.opaque);
    if (request.lookup != nullptr) return layers;
    if (scene.materials().allFeatures().refracts()) {
        if (const DrawList list = blended.only(scene, view, &Material::refracts);
            !list.objects.empty() && !request.withoutRefractive)
            layers.refractive = resolveMsaa(gpu, view, drawRefractive(scene, view, list, depth));
        blended = blended.only(scene, view, std::not_fn(&Material::refracts));
    }
    if (blended.objects.empty()) return layers;
    const auto [layer, tint] = drawBlended(scene, view, blended, depth);
    layers.blended = resolveMsaa(gpu, view, layer);
    if (tint.color) layers.blendedTint = resolveMsaa(gpu, view, tint).color;
    return layers;
}

GBuffer drawBackLayer(const GpuScene& scene, const View& view, const GBuffer& front, bool shaded) {
    gl::Gpu& gpu = scene.gpu();
    GBuffer layer = GBuffer::allocate(gpu, view.size, 1, {});
    const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    const gl::Target target =
        shaded ? layer.target(gpu, depth) : gpu.target({nullptr, nullptr, layer.base().surface}, depth);
    target.clear(0).clear(1).clear(2, noSurface).clearDepth(0);
    const DrawStyle backs{.cull = gl::Cull::front, .shaded = shaded, .frontLayer = front.base().surface.get()};
    drawSolids({scene, target, solidState(view), backs}, view, DrawList::of(scene, view, false).objects);
    if (shaded) gpu.offerDump("color", *layer.color);
    offerSurfaceDump(gpu, "surface", *layer.base().surface);
    return layer;
}

bool drawsWholeCubes(const gl::Gpu& gpu) { return gpu.drivenAsGpu() && GLAD_GL_ARB_shader_viewport_layer_array != 0; }

void drawCubes(const GpuScene& scene, const gl::Texture& cubes, std::span<const View> faces, const Lookup& lookup) {
    drawCubeLayers(scene, {cubes}, faces, &lookup);
}

void drawCubes(const GpuScene& scene, const GBufferCubes& cubes, std::span<const View> faces) {
    drawCubeLayers(scene, {cubes.color, cubes.specular, cubes.surface}, faces, nullptr);
}

}  // namespace rl
