#include "core/light/tracing/traceable_scene.hpp"

#include "core/base/error.hpp"

namespace rl {

TraceableScene::TraceableScene(const GpuScene& gpuScene, bool withBvh)
    : gpuScene_(gpuScene), trees_(gpuScene, withBvh), materials_(gpuScene), cutShort_(std::vector{0U}) {}

std::shared_ptr<TraceableScene> TraceableScene::of(const GpuScene& gpuScene, BakeCache& bakes, bool withBvh) {
    std::shared_ptr<TraceableScene> shared = bakes.get<TraceableScene>("traceable scene", [&] {
        std::shared_ptr<TraceableScene> scene;
        gpuScene.gpu().setUp("bvh/build", [&] { scene = std::make_shared<TraceableScene>(gpuScene, withBvh); });
        return scene;
    });
    if (withBvh) shared->buildBvh();
    return shared;
}

void TraceableScene::buildBvh() {
    if (!trees_.hasBvh()) gpuScene_.gpu().setUp("bvh/build", [&] { trees_.buildBvh(); });
}

const EmbreeScene& TraceableScene::embree() {
    if (!embree_) gpuScene_.gpu().setUp("bvh/build", [&] { embree_.emplace(gpuScene_.source()); });
    if (std::exchange(embreeIsStale_, false)) embree_.value().rebuildDynamic();
    return embree_.value();
}

void TraceableScene::refit() {
    trees_.refit();
    embreeIsStale_ = true;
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
