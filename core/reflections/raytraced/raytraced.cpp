#include "core/reflections/raytraced/raytraced.hpp"

#include "core/render/tracing/traceable_scene.hpp"

namespace rl {
namespace {

class Raytraced final : public Method {
public:
    explicit Raytraced(const MethodContext& context)
        : stage_(context.stage), scene_(TraceableScene::of(stage_, context.bakes)) {}

    [[nodiscard]] Traits traits() const override { return {.traces = true, .findsSurfaces = true, .exact = true}; }

    void beginFrame() override {
        if (!stage_.moves()) return;
        const auto pass = stage_.gpu().pass("raytraced/rebuild");
        scene_->rebuildDynamic();
    }

    void endFrame() override { scene_->checkRaysFinished(); }

    Answerer prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            const auto pass = stage_.gpu().pass("raytraced/trace");
            rays.answerByTracing(
                rays.program("reflections/raytraced/trace.frag", scene_->defines(Stage::Objects::all)).with(*scene_));
        };
    }

private:
    const Stage& stage_;
    std::shared_ptr<TraceableScene> scene_;
};

}  // namespace

MethodPointer makeRaytraced(const MethodContext& context) { return std::make_unique<Raytraced>(context); }

}  // namespace rl
