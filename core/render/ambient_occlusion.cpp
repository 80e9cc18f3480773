#include "core/render/ambient_occlusion.hpp"

namespace rl {

gl::Scratch ambientOcclusion(gl::Gpu& gpu, const View& view, const gl::Texture& surface, float radius) {
    gl::Scratch open = gpu.scratch(GL_R32F, view.size);
    {
        const auto pass = gpu.pass("ao/horizons");
        gpu.target({open}).fill(
            gpu.pixelPass("occlusion/horizons.pass.glsl").with(view).set("uSurface", surface).set("uRadius", radius),
            {.cost = gl::cost::depthTrace});
        gpu.offerDump("open", *open);
    }
    const auto pass = gpu.pass("ao/blur");
    for (const vec2 axis : {vec2(1, 0), vec2(0, 1)}) {
        const gl::Scratch blurred = gpu.scratch(GL_R32F, view.size);
        gpu.target({blurred}).fill(gpu.pixelPass("occlusion/blur.pass.glsl")
                                       .with(view)
                                       .set("uSurface", surface)
                                       .set("uOpen", *open)
                                       .set("uAxis", axis));
        open = blurred;
    }
    gpu.offerDump("open", *open);
    return open;
}

}  // namespace rl
