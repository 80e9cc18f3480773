#include "core/reflections/raytraced/raytraced.hpp"

#include "core/base/error.hpp"
#include "core/reflections/raytraced/material_atlas.hpp"
#include "core/reflections/raytraced/triangle_trees.hpp"

namespace rl {
namespace {

struct TraceableScene {
    explicit TraceableScene(const Stage& stage) : trees(stage), materials(stage) {}

    TriangleTrees trees;
    MaterialAtlas materials;
};

class Raytraced final : public Method {
public:
    explicit Raytraced(const MethodContext& context)
        : stage_(context.stage), gpu_(stage_.gpu()), cutShort_(std::vector{0U}) {
        scene_ = context.bakes.get<TraceableScene>("raytraced", [&] {
            std::shared_ptr<TraceableScene> scene;
            gpu_.setUp("raytraced/build", [&] { scene = std::make_shared<TraceableScene>(stage_); });
            return scene;
        });
    }

    [[nodiscard]] Traits traits() const override { return {.traces = true, .findsSurfaces = true, .exact = true}; }

    void beginFrame() override {
        if (!stage_.moves()) return;
        const auto pass = gpu_.pass("raytraced/rebuild");
        scene_->trees.rebuildDynamic();
    }

    void endFrame() override {
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        if (cutShort_.read(0) != 0) {
            throw DeviceError("the driver stopped a ray before its end: too many of the scene's triangles overlap");
        }
    }

    Answerer prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            if (!rays.setup().traceable) return;
            const auto pass = gpu_.pass("raytraced/trace");
            gl::Defines defines = stage_.materials().allFeatures().defines();
            defines.emplace_back("HAS_DYNAMIC_TREE", stage_.moves());
            stage_.lighting().appendDefines(defines);
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, cutShort_.name());
            rays.answerByTracing(rays.program("reflections/raytraced/trace.frag", defines)
                                     .with(scene_->trees)
                                     .with(scene_->materials)
                                     .with(stage_.lighting()));
        };
    }

private:
    const Stage& stage_;
    gl::Gpu& gpu_;
    std::shared_ptr<TraceableScene> scene_;
    gl::Buffer<unsigned> cutShort_;  ///< llvmpipe ends a shader's loops after 65,535 turns, and tells nobody.
};

}  // namespace

MethodPointer makeRaytraced(const MethodContext& context) { return std::make_unique<Raytraced>(context); }

}  // namespace rl
