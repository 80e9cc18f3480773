#include "core/light/tracing/traceable_scene.hpp"

#include "core/base/error.hpp"

namespace rl {

TraceableScene::TraceableScene(const GpuScene& gpuScene)
    : gpuScene_(gpuScene), trees_(gpuScene), materials_(gpuScene), cutShort_(std::vector{0U}) {}

std::shared_ptr<TraceableScene> TraceableScene::of(const GpuScene& gpuScene, BakeCache& bakes) {
    return bakes.get<TraceableScene>("traceable scene", [&] {
        std::shared_ptr<TraceableScene> scene;
        gpuScene.gpu().setUp("bvh/build", [&] { scene = std::make_shared<TraceableScene>(gpuScene); });
        return scene;
    });
}

gl::Defines TraceableScene::defines(GpuScene::Objects objects) const {
    return gpuScene_.materials().allFeatures().defines() + gpuScene_.lighting().defines() +
           gl::Defines{{"HAS_DYNAMIC_TREE", objects == GpuScene::Objects::all && gpuScene_.moves()}};
}

void TraceableScene::bind(gl::Program& program) const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, cutShort_.name());
    program.with(trees_).with(materials_).with(gpuScene_.lighting());
}

void TraceableScene::checkRaysFinished() {
    if (!gpuScene_.gpu().device().software) return;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (cutShort_.read(0) == 0) return;
    cutShort_.write(0, std::vector{0U});
    throw DeviceError("the driver stopped a ray before its end: too many of the scene's triangles overlap");
}

}  // namespace rl
