#include "core/render/tracing/traceable_scene.hpp"

#include "core/base/error.hpp"

namespace rl {

TraceableScene::TraceableScene(const Stage& stage)
    : stage_(stage), trees_(stage), materials_(stage), cutShort_(std::vector{0U}) {}

std::shared_ptr<TraceableScene> TraceableScene::of(const Stage& stage, BakeCache& bakes) {
    return bakes.get<TraceableScene>("traceable scene", [&] {
        std::shared_ptr<TraceableScene> scene;
        stage.gpu().setUp("bvh/build", [&] { scene = std::make_shared<TraceableScene>(stage); });
        return scene;
    });
}

gl::Defines TraceableScene::defines(Stage::Objects objects) const {
    gl::Defines defines = stage_.materials().allFeatures().defines();
    defines.emplace_back("HAS_DYNAMIC_TREE", objects == Stage::Objects::all && stage_.moves());
    stage_.lighting().appendDefines(defines);
    return defines;
}

void TraceableScene::bind(gl::Program& program) const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, cutShort_.name());
    program.with(trees_).with(materials_).with(stage_.lighting());
}

void TraceableScene::checkRaysFinished() {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (cutShort_.read(0) == 0) return;
    cutShort_.write(0, std::vector{0U});
    throw DeviceError("the driver stopped a ray before its end: too many of the scene's triangles overlap");
}

}  // namespace rl
