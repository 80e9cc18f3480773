#include <algorithm>
#include <numeric>

#include "core/light/paths/path_tracer.hpp"
#include "core/reflections/method.hpp"

namespace rl {
namespace {

/// Whether rays that follow a rough lobe would seldom find some of the light, so that it pays to aim others at it.
bool hasSmallBrightLights(const Scene& scene) {
    if (!Emitters(scene).groups.empty()) return true;
    if (!scene.environment.map || scene.environment.intensity <= 0) return false;
    const std::vector<float>& values = scene.environment.map->values;
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    return std::ranges::max(values) > 30 * mean;
}

/// Traces rays against the scene's triangles, and shades their hits with the rasteriser's material and lights.
class Raytraced final : public Method {
public:
    explicit Raytraced(const MethodContext& context)
        : gpuScene_(context.gpuScene), scene_(TraceableScene::of(gpuScene_, context.bakes)) {
        if (gpuScene_.materials().allFeatures().rough && hasSmallBrightLights(gpuScene_.source()))
            lights_ = LightSampler::of(gpuScene_, context.bakes);
        MaterialAtlas::noteReductions(gpuScene_.source(), context.notes);
    }

    [[nodiscard]] Traits traits() const override {
        return {.traces = true, .findsSurfaces = true, .exact = true, .aimsAtLights = lights_ != nullptr};
    }

    void beginFrame(unsigned /*frame*/) override {
        if (!gpuScene_.moves()) return;
        const auto pass = gpuScene_.gpu().pass("raytraced/rebuild");
        scene_->refit();
    }

    void checkFrames() override { scene_->checkRaysFinished(); }

    RayResolver prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            const auto pass = gpuScene_.gpu().pass("raytraced/trace");
            rays.answerByTracing(program(rays), gl::cost::triangleTrace);
        };
    }

private:
    [[nodiscard]] gl::Program& program(const RayBatch& rays) const {
        const gl::Scratch& lobes = rays.setup().rays.lobes;
        const gl::Defines defines =
            scene_->defines(GpuScene::Objects::all) + gl::Defines{{"AIMS_AT_LIGHTS", lobes != nullptr}};
        gl::Program& tracer =
            rays.program("reflections/raytraced/trace.pass.glsl", lobes ? defines + lights_->defines() : defines)
                .with(*scene_)
                .with(gpuScene_.environment().cube());
        if (lobes) tracer.with(*lights_).set("uRayLobes", *lobes);
        PathTracer::setRandomNumbers(tracer, rays.setup().path, 0);
        return tracer;
    }

    const GpuScene& gpuScene_;
    std::shared_ptr<TraceableScene> scene_;
    std::shared_ptr<LightSampler> lights_;  ///< Null where aiming at them would gain nothing.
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
