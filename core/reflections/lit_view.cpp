#include "core/reflections/lit_view.hpp"

namespace rl {

gl::Program& LitView::program(gl::Gpu& gpu, std::string_view fragment) const {
    gl::Program& program = gpu.fullscreen(fragment, {{"OPAQUE_REFLECTS", opaqueReflection != nullptr},
                                                     {"HAS_BLENDED", layers.blended.has_value()},
                                                     {"BLENDED_REFLECTS", blendedReflection != nullptr}});
    program.set("uColor", *layers.opaque.color);
    if (opaqueReflection) {
        program.set("uSpecular", *layers.opaque.specular).set("uReflection", *opaqueReflection);
        gpu.offer("reflection", *opaqueReflection);
    }
    if (layers.blended)
        program.set("uBlendedColor", *layers.blended->color).set("uBlendedSpecular", *layers.blended->specular);
    if (blendedReflection) program.set("uBlendedReflection", *blendedReflection);
    return program;
}

void LitView::composite(gl::Gpu& gpu, gl::Attachment output, float weight, gl::Blend blend) const {
    gl::Target({output}).fill(program(gpu, "reflections/composite.frag").set("uWeight", weight),
                              {.scissor = view.crop, .blend = blend});
}

gl::Scratch LitView::radiance(gl::Gpu& gpu) const {
    if (!opaqueReflection && !layers.blended) return layers.opaque.color;
    gl::Scratch image = gpu.scratch(gpu.radianceFormat(), view.size);
    composite(gpu, image);
    return image;
}

}  // namespace rl
