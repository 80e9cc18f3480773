#include "core/reflections/refraction/backdrop.hpp"

#include <algorithm>

#include "core/reflections/translucency/veil.hpp"

namespace rl {

Method::RayResolver backdropResolver(const GpuScene& gpuScene, const LitView& lit, const Lookup& lookup,
                                     bool hasFallback) {
    gl::Gpu& gpu = gpuScene.gpu();
    const auto pass = gpu.pass("reflections/backdrop");
    const LitView behind{
        .view = lit.view, .layers = {.opaque = lit.layers.opaque}, .opaqueReflections = lit.opaqueReflections};
    const bool anySheets = !std::ranges::all_of(gpuScene.objects(true),
                                                [&](size_t object) { return gpuScene.materialOf(object).refracts(); });
    return [&gpu, &lookup, hasFallback, veil = anySheets ? Veil::draw(gpuScene, lit.view) : std::nullopt,
            picture = behind.radiance(gpu), surface = lit.layers.opaque.base().surface](RayBatch& rays) {
        if (rays.setup().bounce > 0) return;
        const auto answering = gpu.pass("reflections/backdrop");
        rays.answerByTracing(rays.program("reflections/refraction/backdrop.pass.glsl", {{"HAS_FALLBACK", hasFallback}})
                                 .set("uBackdrop", *picture, {gl::Filter::bilinear})
                                 .set("uBackdropSurface", *surface),
                             gl::cost::filter);
        if (veil) veil->cover(rays, lookup, !hasFallback);
    };
}

}  // namespace rl
