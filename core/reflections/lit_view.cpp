#include "core/reflections/lit_view.hpp"

namespace rl {

gl::Program& LitView::program(gl::Gpu& gpu, gl::Name fragment) const {
    gl::Program& program = gpu.fullscreen(fragment, {{"OPAQUE_LOBES", opaqueReflections.size()},
                                                     {"REFRACTIVE_LOBES", refractiveReflections.size()},
                                                     {"BLENDED_LOBES", blendedReflections.size()},
                                                     {"HAS_REFRACTIVE", layers.refractive.has_value()},
                                                     {"HAS_TINT", layers.blendedTint != nullptr},
                                                     {"HAS_BLENDED", layers.blended.has_value()}});
    program.set("uColor", *layers.opaque.color);
    if (layers.refractive) program.set("uRefractiveColor", *layers.refractive->color);
    if (layers.blendedTint) program.set("uBlendedTint", *layers.blendedTint);
    if (layers.blended) program.set("uBlendedColor", *layers.blended->color);
    size_t lobe = 0;
    for (const auto* reflections : {&opaqueReflections, &refractiveReflections, &blendedReflections}) {
        for (const auto& [specular, radiance] : *reflections) {
            program.set("uLobeSpecular", *specular, {}, lobe).set("uLobeRadiance", *radiance, {}, lobe);
            ++lobe;
        }
    }
    if (!opaqueReflections.empty()) gpu.offerDump("reflection", *opaqueReflections.front().radiance);
    return program;
}

void LitView::composite(gl::Gpu& gpu, gl::Attachment output, float weight, gl::Blend blend) const {
    gpu.target({output}).fill(program(gpu, "reflections/composite.frag").set("uWeight", weight),
                              {.scissor = view.crop, .blend = blend});
}

gl::Scratch LitView::radiance(gl::Gpu& gpu) const {
    if (opaqueReflections.empty() && !layers.refractive && !layers.blended) return layers.opaque.color;
    gl::Scratch image = gpu.scratch(gpu.radianceFormat(), view.size);
    composite(gpu, image);
    return image;
}

}  // namespace rl
