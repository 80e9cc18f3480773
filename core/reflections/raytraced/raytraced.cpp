#include "core/light/tracing/traceable_scene.hpp"
#include "core/reflections/method.hpp"

namespace rl {
namespace {

/// Traces rays against the scene's triangles, and shades their hits with the rasteriser's material and lights.
class Raytraced final : public Method {
public:
    explicit Raytraced(const MethodContext& context)
        : gpuScene_(context.gpuScene), scene_(TraceableScene::of(gpuScene_, context.bakes)) {}

    [[nodiscard]] Traits traits() const override { return {.traces = true, .findsSurfaces = true, .exact = true}; }

    void beginFrame(unsigned /*frame*/) override {
        if (!gpuScene_.moves()) return;
        const auto pass = gpuScene_.gpu().pass("raytraced/rebuild");
        scene_->rebuildDynamic();
    }

    void checkFrames() override { scene_->checkRaysFinished(); }

    RayResolver prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            const auto pass = gpuScene_.gpu().pass("raytraced/trace");
            rays.answerByTracing(
                rays.program("reflections/raytraced/trace.pass.glsl", scene_->defines(GpuScene::Objects::all))
                    .with(*scene_),
                gl::cost::triangleTrace);
        };
    }

private:
    const GpuScene& gpuScene_;
    std::shared_ptr<TraceableScene> scene_;
};

}  // namespace

MethodInfo raytracedMethod() {
    return {.name = "raytraced",
            .summary = "Rays traced against the triangles: the reference",
            .tracesRays = always,
            .answersEveryRay = true,
            .create = createMethod<Raytraced>};
}

}  // namespace rl
