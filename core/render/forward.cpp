#include "core/render/forward.hpp"

#include "core/render/ambient_occlusion.hpp"
#include "core/render/draw_list.hpp"
#include "core/render/object_draws.hpp"

namespace rl {
namespace {

gl::DrawState opaqueState(const View& view) {
    return {.scissor = view.crop, .depthTest = GL_GREATER, .depthWrite = true, .clipPlane = view.clipPlane.has_value()};
}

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

/// Calls `draw(setup, objects)` so that a double-sided object shows its back faces before its front faces.
void drawBlendedInOrder(DrawSetup setup, std::span<const size_t> objects, const auto& draw) {
    while (!objects.empty()) {
        const auto isDoubleSided = [&](size_t object) { return setup.scene.materialOf(object).doubleSided; };
        if (isDoubleSided(objects.front())) {
            setup.style.cull = gl::Cull::front;
            draw(setup, objects.first(1));
        }
        const auto count =
            static_cast<size_t>(std::find_if(objects.begin() + 1, objects.end(), isDoubleSided) - objects.begin());
        setup.style.cull = gl::Cull::back;
        draw(setup, objects.first(count));
        objects = objects.subspan(count);
    }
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
        drawSolids({scene, target, opaqueState(view), {.shaded = false}}, view, list.objects);
    }
    return ambientOcclusion(gpu, view, *surface, view.occlusionRadius);
}

GBuffer drawOpaque(const GpuScene& scene, const View& view, const gl::Scratch& depth, const Lookup* lookup) {
    gl::Gpu& gpu = scene.gpu();
    DrawList list = DrawList::of(scene, view, false);
    const gl::Scratch occlusion = view.occlusionRadius > 0 ? drawOcclusion(scene, view, list) : nullptr;
    const auto pass = gpu.pass("view/opaque");
    GBuffer layer = lookup != nullptr ? GBuffer::allocateColor(gpu, view.size, view.msaa)
                                      : GBuffer::allocate(gpu, view.size, view.msaa, list.reflectingArea);
    const gl::Target target = layer.target(gpu, depth);
    target.clearDepth(0);
    drawSolids({scene, target, opaqueState(view), {.occlusion = occlusion.get(), .lookup = lookup}}, view,
               std::move(list.objects));
    target.fill(
        gpu.fullscreen("environment/sky.frag", {{"CUBE_FACES", false}}).with(view).with(scene.environment().cube()),
        skyState(view));
    if (view.msaa == 1) layer.offerDumps(gpu);
    return layer;
}

/// With a lookup it draws over `opaque`, and returns no layer.
std::optional<GBuffer> drawBlended(const GpuScene& scene, const View& view, const GBuffer& opaque,
                                   const gl::Scratch& depth, const Lookup* lookup) {
    const DrawList list = DrawList::of(scene, view, true);
    if (list.objects.empty()) return std::nullopt;
    gl::Gpu& gpu = scene.gpu();
    const auto pass = gpu.pass("view/blended");
    std::optional<GBuffer> layer;
    if (lookup == nullptr) layer = GBuffer::allocate(gpu, view.size, view.msaa, list.reflectingArea);
    const gl::Target target = (layer ? *layer : opaque).target(gpu, depth);
    if (layer) target.clear(0).clear(1).clear(2, noSurface);
    drawBlendedInOrder(
        {scene, target, blendedState(view), {.lookup = lookup}}, list.objects,
        [&](const DrawSetup& setup, std::span<const size_t> objects) { drawObjects(setup, view, objects); });
    return layer;
}

GBuffer resolveMsaa(gl::Gpu& gpu, const View& view, const GBuffer& samples) {
    if (view.msaa == 1) return samples;
    const auto pass = gpu.pass("view/msaa");
    GBuffer layer = resolveSamples(gpu, samples, view.crop, Resolve::average);
    layer.offerDumps(gpu);
    return layer;
}

}  // namespace

ViewLayers drawView(const GpuScene& scene, const View& view, const LayerRequest& request) {
    gl::Gpu& gpu = scene.gpu();
    const gl::Scratch depth = gpu.scratch({.format = GL_DEPTH_COMPONENT32F, .size = view.size, .samples = view.msaa});
    ViewLayers layers{.opaque = drawOpaque(scene, view, depth, request.lookup)};
    if (request.lookup != nullptr) drawBlended(scene, view, layers.opaque, depth, request.lookup);
    if (request.singleSample && view.msaa > 1) {
        const auto pass = gpu.pass("view/unmix");
        layers.singleSample = resolveSamples(gpu, layers.opaque, view.crop, Resolve::farthest);
    }
    // The opaque samples are resolved first, so that the blended layer can have their memory.
    layers.opaque = resolveMsaa(gpu, view, layers.opaque);
    if (request.lookup != nullptr) return layers;
    if (const auto blended = drawBlended(scene, view, layers.opaque, depth, nullptr))
        layers.blended = resolveMsaa(gpu, view, *blended);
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
    drawSolids({scene, target, opaqueState(view), backs}, view, DrawList::of(scene, view, false).objects);
    if (shaded) gpu.offerDump("color", *layer.color);
    offerSurfaceDump(gpu, "surface", *layer.base().surface);
    return layer;
}

bool drawsWholeCubes(const gl::Gpu& gpu) { return gpu.drivenAsGpu() && GLAD_GL_ARB_shader_viewport_layer_array != 0; }

void drawCubes(const GpuScene& scene, const gl::Texture& cubes, std::span<const View> faces, const Lookup& lookup) {
    gl::Gpu& gpu = scene.gpu();
    const int layerCount = cubes.shape().layers;
    const gl::Scratch depth = gpu.scratch({.format = GL_DEPTH_COMPONENT32F,
                                           .size = cubes.size(),
                                           .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                                           .layers = layerCount});
    const gl::Target target = gpu.target({cubes}, depth);
    const auto facesFrom = [&](int firstLayer) { return faces.subspan(static_cast<size_t>(firstLayer)).first<6>(); };
    const DrawStyle style{.lookup = &lookup};

    target.clearDepth(0);
    for (int first = 0; first < layerCount; first += 6) {
        std::vector<size_t> objects = DrawList::aroundEye(scene, facesFrom(first)[0], false).objects;
        groupIntoBatches(scene, style, objects);
        gpu.beginCommands(int64_t{6} * gl::cost::filter * faces[0].crop.area());
        drawObjectsToCube({scene, target, opaqueState(faces[0]), style}, facesFrom(first), first, objects);
    }
    target.fillLayers(gpu.fullscreen("environment/sky.frag", {{"CUBE_FACES", true}}).with(scene.environment().cube()),
                      {0, layerCount}, skyState(faces[0]));
    for (int first = 0; first < layerCount; first += 6) {
        drawBlendedInOrder({scene, target, blendedState(faces[0]), style},
                           DrawList::aroundEye(scene, facesFrom(first)[0], true).objects,
                           [&](const DrawSetup& setup, std::span<const size_t> objects) {
                               drawObjectsToCube(setup, facesFrom(first), first, objects);
                           });
    }
}

}  // namespace rl
