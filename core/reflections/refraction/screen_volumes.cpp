#include "core/reflections/refraction/screen_volumes.hpp"

#include "core/render/draw_list.hpp"
#include "core/render/object_draws.hpp"

namespace rl {

std::optional<ScreenVolumes> ScreenVolumes::draw(const GpuScene& gpuScene, const View& view, const GBuffer& opaque) {
    const DrawList list = DrawList::of(gpuScene, view, true).only(gpuScene, view, &Material::boundsVolume);
    if (list.objects.empty()) return std::nullopt;
    gl::Gpu& gpu = gpuScene.gpu();
    const auto pass = gpu.pass("reflections/volumes");
    ScreenVolumes volumes;
    const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    for (size_t layer = 0; layer < layerCount; ++layer) {
        volumes.layers_[layer] = gpu.scratch(detailedSurfaceFormat, view.size);
        const gl::Target target = gpu.target({nullptr, nullptr, volumes.layers_[layer]}, depth);
        target.clear(2, noSurface).clearDepth(0);
        const DrawStyle style{.output = DrawOutput::boundaries,
                              .peeled = layer > 0 ? volumes.layers_[layer - 1].get() : nullptr};
        drawObjects({gpuScene, target, solidState(view), style}, view, list.objects);
    }
    volumes.layers_.back() = opaque.base().surface;
    volumes.bounds_ = list.paddedBounds(gpuScene);
    return volumes;
}

void ScreenVolumes::bind(gl::Program& program) const {
    for (size_t layer = 0; layer < layers_.size(); ++layer) program.set("uLayers", *layers_[layer], {}, layer);
    program.set("uLayersMin", bounds_.min).set("uLayersMax", bounds_.max);
}

}  // namespace rl
