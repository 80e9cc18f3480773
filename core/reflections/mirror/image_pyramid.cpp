#include "core/reflections/mirror/image_pyramid.hpp"

namespace rl {

gl::Scratch drawImagePyramid(gl::Gpu& gpu, const View& view, const MirrorPlane& plane, const gl::Texture& radiance) {
    const ivec2 size = (view.size + 1) / 2;
    const int levels = std::max(gl::mipCount(size) - 2, 1);
    gl::Scratch pyramid = gpu.scratch({.format = gpu.radianceFormat(), .size = size, .levels = levels});
    // A fragment shader may read only levels that it cannot draw into, and a compute shader can write only those
    // that it could read.
    const bool hidesLevels = !gpu.usesCompute();
    for (int level = 0; level < levels; ++level) {
        gl::Program& program = gpu.pixelPass("reflections/mirror/halve.pass.glsl", {{"FIRST_LEVEL", level == 0}});
        if (level == 0) {
            program.set("uFiner", radiance, {gl::Filter::bilinear})
                .with(view)
                .set("uPlane", plane.equation)
                .set("uPlaneBounds", std::array{vec4(plane.bounds.min, 0), vec4(plane.bounds.max, 0)});
        } else {
            if (hidesLevels) pyramid->exposeLevels(level - 1, level - 1);
            program.set("uFiner", *pyramid, {gl::Filter::nearestMip})
                .set("uFinerLevel", hidesLevels ? 0 : static_cast<float>(level - 1));
        }
        gpu.target({{*pyramid, gl::Attachment::allLayers, level}}).fill(program);
    }
    if (hidesLevels) pyramid->exposeLevels(0, levels - 1);
    return pyramid;
}

}  // namespace rl
