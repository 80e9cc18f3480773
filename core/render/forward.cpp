#include "core/render/forward.hpp"

#include <algorithm>

#include "core/render/ambient_occlusion.hpp"

namespace rl {
namespace {

const vec4 noSurface(0, 0, 1, noDepth);

struct DrawList {
    std::vector<size_t> objects;  ///< Nearest first.
    Rect reflecting;
};

const Material& materialOf(const Stage& stage, size_t object) {
    return stage.scene().materials[stage.scene().objects[object].material];
}

/// Walls lie on a room's sides, and a whole building spans it; furniture does neither.
bool standsInside(const Box& object, const Box& room) {
    if (room.empty()) return false;
    const float margin = 0.1F * std::min({room.size().x, room.size().y, room.size().z, object.diagonal()});
    const glm::ivec3 spans(greaterThan(object.size(), 0.8F * room.size()));
    return Box{room.min + margin, room.max - margin}.contains(object.center()) && spans.x + spans.y + spans.z < 2;
}

DrawList visibleObjects(const Stage& stage, const View& view, bool blended) {
    std::vector<std::pair<float, size_t>> byDepth;
    DrawList list;
    for (size_t i = 0; i < stage.scene().objects.size(); ++i) {
        if (!stage.shows(stage.scene().objects[i]) || materialOf(stage, i).blended() != blended) continue;
        const Box& box = stage.geometry().part(i).bounds;
        const Rect covered = view.cover(box);
        if (covered.empty() || (!stage.scene().objects[i].dynamic && standsInside(box, view.emptiedRoom))) continue;
        if (!materialOf(stage, i).unlit) list.reflecting = list.reflecting | covered;
        // By its far side, an opaque wall or floor comes after what stands in front of it.
        const float farSide = blended ? 0 : 0.5F * dot(box.size(), abs(view.forward()));
        byDepth.emplace_back(dot(box.center(), view.forward()) + farSide, i);
    }
    std::ranges::sort(byDepth);
    for (const auto& [depth, object] : byDepth) list.objects.push_back(object);
    return list;
}

GBuffer allocateGBuffer(gl::Gpu& gpu, ivec2 size, int samples, const Rect& reflecting, bool colorOnly = false) {
    const auto scratch = [&](GLenum format) {
        return gpu.scratch({.format = format, .size = size, .samples = samples});
    };
    if (colorOnly) return {scratch(gpu.radianceFormat())};
    return {scratch(gpu.radianceFormat()), scratch(GL_RGBA16F), scratch(GL_RGBA32F), reflecting};
}

gl::DrawState opaqueState(const View& view) {
    return {.scissor = view.crop, .depthTest = GL_GREATER, .depthWrite = true, .clipPlane = view.clipPlane.has_value()};
}

void offerGBuffer(gl::Gpu& gpu, const GBuffer& layer) {
    gpu.offer("color", *layer.color);
    if (layer.colorOnly()) return;
    gpu.offer("specular", *layer.specular);
    gpu.offer("surface", *layer.surface);
}

gl::Cull cullingOf(const Stage& stage, size_t object) {
    return materialOf(stage, object).doubleSided ? gl::Cull::none : gl::Cull::back;
}

/// Forward shading needs occlusion before it runs, so normals and depths are drawn ahead of it.
gl::Scratch drawOcclusion(const Stage& stage, const View& view, const DrawList& list) {
    gl::Gpu& gpu = stage.gpu();
    const gl::Scratch surface = gpu.scratch(GL_RGBA32F, view.size);
    {
        const auto pass = gpu.pass("ao/prepass");
        const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
        const gl::Target target({nullptr, nullptr, surface}, depth);
        target.clear(2, noSurface).clearDepth(0).bind(opaqueState(view));
        for (const size_t object : list.objects)
            stage.draw(view, object, {.cull = cullingOf(stage, object), .shaded = false});
    }
    const float radius = stage.settings().length("ao.radius");
    return ambientOcclusion(gpu, view, *surface, radius > 0 ? radius : 0.04F * stage.size());
}

GBuffer drawOpaque(const Stage& stage, const View& view, const gl::Scratch& depth, const LayerRequest& request) {
    gl::Gpu& gpu = stage.gpu();
    const DrawList list = visibleObjects(stage, view, false);
    const Lookup* lookup = request.onlyIfUnlit && !list.reflecting.empty() ? nullptr : request.lookup;
    const gl::Scratch occlusion = view.ambientOcclusion ? drawOcclusion(stage, view, list) : nullptr;
    const auto pass = gpu.pass("view/opaque");
    GBuffer layer = allocateGBuffer(gpu, view.size, view.msaa, list.reflecting, lookup != nullptr);
    const gl::Target target({layer.color, layer.specular, layer.surface}, depth);
    target.clearDepth(0).bind(opaqueState(view));
    for (const size_t object : list.objects)
        stage.draw(view, object, {.cull = cullingOf(stage, object), .occlusion = occlusion.get(), .lookup = lookup});
    target.fill(gpu.fullscreen("environment/sky.frag").with(view).with(stage.environment().cube()),
                {.scissor = view.crop, .depthTest = GL_EQUAL});
    if (view.msaa == 1) offerGBuffer(gpu, layer);
    return layer;
}

std::optional<GBuffer> drawBlended(const Stage& stage, const View& view, const gl::Scratch& depth) {
    DrawList list = visibleObjects(stage, view, true);
    if (list.objects.empty()) return std::nullopt;
    const auto pass = stage.gpu().pass("view/blended");
    GBuffer layer = allocateGBuffer(stage.gpu(), view.size, view.msaa, list.reflecting);
    const gl::Target target({layer.color, layer.specular, layer.surface}, depth);
    target.clear(0).clear(1).clear(2, noSurface);
    target.bind({.scissor = view.crop,
                 .blend = gl::Blend::over,
                 .depthTest = GL_GEQUAL,
                 .clipPlane = view.clipPlane.has_value()});
    std::ranges::reverse(list.objects);
    for (const size_t object : list.objects) {
        if (materialOf(stage, object).doubleSided) stage.draw(view, object, {.cull = gl::Cull::front});
        stage.draw(view, object, {.cull = gl::Cull::back});
    }
    return layer;
}

GBuffer resolveSamples(gl::Gpu& gpu, const GBuffer& samples, const Rect& area, bool farthestOnly) {
    GBuffer layer = allocateGBuffer(gpu, samples.color->size(), 1, samples.reflecting, samples.colorOnly());
    const gl::Defines defines{{"SAMPLES", samples.color->shape().samples},
                              {"FARTHEST_ONLY", farthestOnly},
                              {"COLOR_ONLY", samples.colorOnly()}};
    gl::Target({layer.color, layer.specular, layer.surface})
        .fill(gpu.fullscreen("surface/resolve_msaa.frag", defines).with(samples), {.scissor = area});
    return layer;
}

GBuffer resolveMsaa(gl::Gpu& gpu, const View& view, const GBuffer& samples) {
    if (view.msaa == 1) return samples;
    const auto pass = gpu.pass("view/msaa");
    GBuffer layer = resolveSamples(gpu, samples, view.crop, false);
    offerGBuffer(gpu, layer);
    return layer;
}

}  // namespace

void GBuffer::bind(gl::Program& program) const {
    program.set("uColor", *color);
    if (!colorOnly()) program.set("uSpecular", *specular).set("uSurface", *surface);
}

ViewLayers drawView(const Stage& stage, const View& view, const LayerRequest& request) {
    gl::Gpu& gpu = stage.gpu();
    const gl::Scratch depth = gpu.scratch({.format = GL_DEPTH_COMPONENT32F, .size = view.size, .samples = view.msaa});
    ViewLayers layers{.opaque = drawOpaque(stage, view, depth, request)};
    if (request.unmixed && view.msaa > 1) {
        const auto pass = gpu.pass("view/unmix");
        layers.unmixed = resolveSamples(gpu, layers.opaque, view.crop, true);
    }
    layers.opaque = resolveMsaa(gpu, view, layers.opaque);
    if (const auto blended = drawBlended(stage, view, depth)) layers.blended = resolveMsaa(gpu, view, *blended);
    return layers;
}

GBuffer drawBackLayer(const Stage& stage, const View& view, const GBuffer& front, bool shaded) {
    gl::Gpu& gpu = stage.gpu();
    GBuffer layer = allocateGBuffer(gpu, view.size, 1, {});
    const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    const gl::Target target({shaded ? layer.color : nullptr, shaded ? layer.specular : nullptr, layer.surface}, depth);
    target.clear(0).clear(1).clear(2, noSurface).clearDepth(0).bind(opaqueState(view));
    for (const size_t object : visibleObjects(stage, view, false).objects) {
        stage.draw(view, object, {.cull = gl::Cull::front, .shaded = shaded, .frontLayer = front.surface.get()});
    }
    if (shaded) gpu.offer("color", *layer.color);
    gpu.offer("surface", *layer.surface);
    return layer;
}

}  // namespace rl
