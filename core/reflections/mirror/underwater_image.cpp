#include "core/reflections/mirror/underwater_image.hpp"

#include "core/reflections/chain.hpp"

namespace rl {

UnderwaterImage::UnderwaterImage(const GpuScene& gpuScene, const ViewQuery& query, vec4 plane, float tolerance)
    // Refracted rays fall more steeply than the view's, and so reach ground that lies under the picture's edge.
    : view_(query.view.widened(query.view.size / ivec2(16, 6))),
      bounds_{gpuScene.bounds().min - tolerance, gpuScene.bounds().max + tolerance},
      below_(-plane + vec4(0, 0, 0, tolerance)) {
    view_.clipPlane = -plane - vec4(0, 0, 0, tolerance);
    view_.msaa = 1;
    view_.occlusionRadius = 0;
    ViewLayers layers = drawView(gpuScene, view_, {.withoutRefractive = true});
    const LitView lit =
        query.chain.light(view_, std::move(layers), {.sample = query.job.sample, .nesting = query.job.nesting + 1});
    radiance_ = lit.radiance(gpuScene.gpu());
    surface_ = lit.layers.opaque.base().surface;
}

void UnderwaterImage::answer(RayBatch& rays) const {
    rays.answerByTracing(rays.program("reflections/mirror/underwater.pass.glsl")
                             .with(view_)
                             .set("uImage", *radiance_, {gl::Filter::bilinear})
                             .set("uImageSurface", *surface_)
                             .set("uBelow", below_)
                             .set("uLayersMin", bounds_.min)
                             .set("uLayersMax", bounds_.max),
                         gl::cost::depthTrace);
}

}  // namespace rl
