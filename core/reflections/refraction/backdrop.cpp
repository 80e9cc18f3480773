#include "core/reflections/refraction/backdrop.hpp"

namespace rl {

Method::RayResolver backdropResolver(gl::Gpu& gpu, const LitView& lit, bool hasFallback) {
    const auto pass = gpu.pass("reflections/backdrop");
    const LitView behind{
        .view = lit.view, .layers = {.opaque = lit.layers.opaque}, .opaqueReflections = lit.opaqueReflections};
    return [&gpu, hasFallback, picture = behind.radiance(gpu),
            surface = lit.layers.opaque.base().surface](RayBatch& rays) {
        if (rays.setup().bounce > 0) return;
        const auto answering = gpu.pass("reflections/backdrop");
        rays.answerByTracing(rays.program("reflections/refraction/backdrop.pass.glsl", {{"HAS_FALLBACK", hasFallback}})
                                 .set("uBackdrop", *picture, {gl::Filter::bilinear})
                                 .set("uBackdropSurface", *surface),
                             gl::cost::filter);
    };
}

}  // namespace rl
