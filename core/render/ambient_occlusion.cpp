#include "core/render/ambient_occlusion.hpp"

namespace rl {

gl::Scratch ambientOcclusion(gl::Gpu& gpu, const View& view, const gl::Texture& surface, float radius) {
    gl::Scratch open = gpu.scratch(GL_R32F, view.size);
    {
        const auto pass = gpu.pass("ao/horizons");
        gl::Target({open}).fill(
            gpu.fullscreen("occlusion/horizons.frag").with(view).set("uSurface", surface).set("uRadius", radius));
        gpu.offer("open", *open);
    }
    const auto pass = gpu.pass("ao/blur");
    for (const vec2 axis : {vec2(1, 0), vec2(0, 1)}) {
        const gl::Scratch blurred = gpu.scratch(GL_R32F, view.size);
        gl::Target({blurred}).fill(gpu.fullscreen("occlusion/blur.frag")
                                       .with(view)
                                       .set("uSurface", surface)
                                       .set("uOpen", *open)
                                       .set("uAxis", axis));
        open = blurred;
    }
    gpu.offer("open", *open);
    return open;
}

}  // namespace rl
