#include "core/reflections/temporal/object_motion.hpp"

namespace rl {
namespace {

constexpr int positionsPerRow = 1024;

}  // namespace

gl::Scratch ObjectMotion::advance(const GpuScene& gpuScene, const View& view) {
    if (!gpuScene.moves()) return nullptr;
    gl::Scratch motion = runs_.empty() ? nullptr : draw(gpuScene, view);
    if (runs_.empty()) runs_ = findRuns(gpuScene.source());
    for (Run& run : runs_) rememberPositions(gpuScene, run);
    return motion;
}

std::vector<ObjectMotion::Run> ObjectMotion::findRuns(const Scene& scene) {
    std::vector<Run> runs;
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        if (!scene.objects[i].dynamic) continue;
        if (runs.empty() || runs.back().endObject != i) runs.push_back({.firstObject = i});
        runs.back().endObject = i + 1;
    }
    return runs;
}

void ObjectMotion::rememberPositions(const GpuScene& gpuScene, Run& run) {
    gl::Gpu& gpu = gpuScene.gpu();
    const auto first = static_cast<int>(gpuScene.geometry().part(run.firstObject).firstVertex);
    const int count = static_cast<int>(gpuScene.geometry().part(run.endObject).firstVertex) - first;
    run.positions = gpu.scratch(GL_RGBA32F, {positionsPerRow, count / positionsPerRow + 1});
    gpu.target({run.positions}).bind({});
    glBindVertexArray(gpuScene.geometry().vertexArray());
    gpu.beginCommands(count);
    gpu.program("reflections/temporal/remember.vert", "reflections/temporal/remember.frag", {})
        .set("uFirstVertex", first)
        .set("uSize", vec2(run.positions->size()))
        .run([&] { glDrawArrays(GL_POINTS, first, count); });
}

gl::Scratch ObjectMotion::draw(const GpuScene& gpuScene, const View& view) const {
    gl::Gpu& gpu = gpuScene.gpu();
    gl::Scratch motion = gpu.scratch(GL_RGBA32F, view.size);
    const gl::Scratch depth = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    gpu.target({motion}, depth).clear(0).clearDepth(0).bind({.depthTest = GL_GREATER, .depthWrite = true});
    gl::setCulling(gl::Cull::none);
    glBindVertexArray(gpuScene.geometry().vertexArray());
    gl::Program& program = gpu.program("reflections/temporal/motion.vert", "reflections/temporal/motion.frag", {});
    for (const Run& run : runs_) {
        const Geometry::Part& first = gpuScene.geometry().part(run.firstObject);
        const size_t triangles = gpuScene.geometry().part(run.endObject).firstTriangle - first.firstTriangle;
        gpu.beginCommands(static_cast<int64_t>(triangles));
        program.with(view).set("uPositions", *run.positions).set("uFirstVertex", static_cast<int>(first.firstVertex));
        program.run([&] {
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * triangles), GL_UNSIGNED_INT,
                           reinterpret_cast<const void*>(first.firstTriangle * sizeof(uvec3)));
        });
    }
    gpu.offerDump("motion", *motion);
    return motion;
}

}  // namespace rl
