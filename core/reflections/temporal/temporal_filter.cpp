#include "core/reflections/temporal/temporal_filter.hpp"

namespace rl {

gl::Scratch TemporalFilter::run(const GpuScene& gpuScene, const View& view, const Lobe& lobe, const LobeRadiance& found,
                                const FilteredLobe& filtered) {
    gl::Gpu& gpu = gpuScene.gpu();
    const auto pass = gpu.pass("reflections/temporal");
    const gl::Scratch motion = motion_.advance(gpuScene, view);
    if (history_) {
        const gl::Scratch blended = gpu.scratch(gpu.radianceFormat(), view.size);
        gl::Program& program =
            gpu.pixelPass("reflections/temporal/blend.pass.glsl", {{"OBJECTS_MOVE", motion != nullptr}})
                .with(view)
                .with(lobe)
                .set("uPixelLimits", vec4(vec2(lobe.area.min) + 0.5F, vec2(lobe.area.max) - 0.5F))
                .set("uPixelsPerRadian", *found.pixelsPerRadian)
                .set("uNoisy", *found.radiance)
                .set("uSignal", *filtered.radiance)
                .set("uShape", *filtered.shape)
                .set("uHistory", *history_, {gl::Filter::bilinear})
                .set("uHistorySurface", *surface_)
                .set("uWorldToHistory", view_.worldToScreen())
                .set("uHistoryViewer", view_.viewer());
        if (motion) program.set("uMotion", *motion);
        gpu.target({blended}).clear(0).fill(program, {.scissor = lobe.area, .cost = gl::cost::filter});
        gpu.offerDump("radiance", *blended);
        history_ = blended;
    } else {
        history_ = filtered.radiance;
    }
    surface_ = lobe.surface;
    view_ = view;
    return history_;
}

}  // namespace rl
