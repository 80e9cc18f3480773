#include "core/reflections/method.hpp"
#include "core/reflections/sdf/surface_cache.hpp"

namespace rl {
namespace {

std::shared_ptr<SurfaceCache> bakeSurfaceCache(const MethodContext& context) {
    GpuScene& gpuScene = context.gpuScene;
    const int voxels = gpuScene.settings().integer("sdf.voxels");
    return context.bakes.get<SurfaceCache>("sdf-" + gpuScene.staticContent().value(voxels).hex(), [&] {
        const auto materials = TraceableScene::of(gpuScene, context.bakes, false);
        std::shared_ptr<SurfaceCache> cache;
        gpuScene.gpu().setUp("sdf/bake", [&] { cache = std::make_shared<SurfaceCache>(gpuScene, materials, voxels); });
        return cache;
    });
}

/// Traces cones through a sparse distance field, and reads the light that is cached on its surfaces.
class Sdf final : public Method {
public:
    explicit Sdf(const MethodContext& context) : gpuScene_(context.gpuScene), cache_(bakeSurfaceCache(context)) {}

    [[nodiscard]] Traits traits() const override { return {.traces = true, .findsSurfaces = true}; }

    void beginFrame(unsigned /*frame*/) override {
        if (gpuScene_.moves()) cache_->update();
    }

    RayResolver prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            {
                const auto pass = gpuScene_.gpu().pass("sdf/trace");
                rays.answerByTracing(rays.program("reflections/sdf/trace.pass.glsl", defines()).with(*cache_),
                                     gl::cost::triangleTrace);
            }
            const auto pass = gpuScene_.gpu().pass("sdf/lookup");
            rays.answerByLookup(*lookup());
        };
    }

    [[nodiscard]] std::optional<Lookup> lookup() const override {
        return Lookup{"reflections/sdf/lookup.glsl", defines(), [this](gl::Program& program) {
                          program.with(*cache_).set("uTypicalLight", cache_->typicalLight());
                      }};
    }

private:
    [[nodiscard]] gl::Defines defines() const {
        const MaterialFeatures& features = gpuScene_.materials().allFeatures();
        return {{"FIELD_LAYERS", features.masked || features.blended ? 8 : 1},
                {"FIELD_HAS_BAKED_LIGHT", gpuScene_.lighting().hasBakedLight()}};
    }

    const GpuScene& gpuScene_;
    std::shared_ptr<SurfaceCache> cache_;
};

}  // namespace

MethodInfo sdfMethod() {
    return {.name = "sdf",
            .summary = "Cones traced through a sparse distance field, whose surfaces hold their light",
            .section = "sdf",
            .options = {declare::integer(
                "sdf.voxels", "400000", {1000, 2000000},
                "About how many voxels the static surfaces get. Moving ones share a 16th as many.")},
            .knobs = {{"sdf.voxels", {"25000", "100000", "400000", "1600000"}, 0.1}},
            .tracesRays = always,
            .answersEveryRay = true,
            .create = createMethod<Sdf>};
}

}  // namespace rl
