#include "core/reflections/translucency/veil.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "core/render/draw_list.hpp"
#include "core/render/object_draws.hpp"

namespace rl {

std::optional<Veil> Veil::draw(const GpuScene& gpuScene, const View& view) {
    const DrawList list = DrawList::of(gpuScene, view, true);
    if (list.objects.empty()) return std::nullopt;
    gl::Gpu& gpu = gpuScene.gpu();
    Veil veil;
    veil.view_ = view;
    veil.bounds_ = list.paddedBounds(gpuScene);
    const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    for (size_t layer = 0; layer < layerCount; ++layer) {
        veil.colors_[layer] = gpu.scratch(gpu.radianceFormat(), view.size);
        veil.surfaces_[layer] = gpu.scratch(detailedSurfaceFormat, view.size);
        const gl::Target target = gpu.target({veil.colors_[layer], nullptr, veil.surfaces_[layer]}, depth);
        target.clear(0).clear(2, noSurface).clearDepth(0);
        const DrawStyle style{.cull = gl::Cull::none,
                              .output = DrawOutput::veil,
                              .unbent = true,
                              .peeled = layer > 0 ? veil.surfaces_[layer - 1].get() : nullptr};
        drawObjects({gpuScene, target, solidState(view), style}, view, list.objects);
    }
    return veil;
}

std::optional<Veil> Veil::drawOverview(const GpuScene& gpuScene, int resolution) {
    DrawList shown;
    std::ranges::copy_if(gpuScene.objects(true), std::back_inserter(shown.objects), [&](size_t object) {
        return gpuScene.shows(object) && !gpuScene.geometry().part(object).bounds.empty();
    });
    if (shown.objects.empty()) return std::nullopt;
    const Box box = shown.paddedBounds(gpuScene);
    // No wall, floor or diagonal pane is seen edge-on from here.
    const vec3 back = normalize(vec3(0.37F, 0.58F, 0.72F));
    const mat4 toWorld = inverse(glm::lookAt(box.center() + box.diagonal() * back, box.center(), vec3(0, 1, 0)));
    const auto reach = [&](vec3 axis) { return 0.5F * dot(abs(axis), box.size()); };
    const View view{.toWorld = toWorld,
                    .halfExtent = vec2(std::max(reach(toWorld[0]), reach(toWorld[1]))),
                    .orthographic = true,
                    .near = 0.4F * box.diagonal(),
                    .far = 1.6F * box.diagonal()};
    return draw(gpuScene, view.resized(ivec2(resolution)));
}

void Veil::cover(RayBatch& rays, const Lookup& lookup, bool coversMisses) const {
    gl::Program& program = rays.program("reflections/translucency/cover.pass.glsl",
                                        lookup.defines + gl::Defines{{"VEIL_LAYERS", layerCount}}, lookup.shader)
                               .with(lookup)
                               .with(view_)
                               .set("uLayersMin", bounds_.min)
                               .set("uLayersMax", bounds_.max)
                               .set("uSkipsRefractors", rays.setup().lobe.refracts && rays.setup().bounce == 0 ? 1 : 0)
                               .set("uCoversMisses", coversMisses ? 1 : 0);
    for (size_t layer = 0; layer < layerCount; ++layer)
        program.set("uLayers", *surfaces_[layer], {}, layer).set("uLayerColors", *colors_[layer], {}, layer);
    rays.reviseAnswers(program, gl::cost::depthTrace);
}

}  // namespace rl
