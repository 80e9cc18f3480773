#include "core/reflections/lobe_filter.hpp"

namespace rl {
namespace {

/// The first and the last texel centre of an area, in texture coordinates.
vec4 uvLimits(const Rect& area, ivec2 size) {
    return vec4(vec2(area.min) + 0.5F, vec2(area.max) - 0.5F) / vec4(size, size);
}

}  // namespace

gl::Scratch filterLobes(gl::Gpu& gpu, const RayPolicy& policy, const View& view, const GBuffer& layer,
                        const LobeRadiance& lobes) {
    const auto pass = gpu.pass(policy.sampled ? "reflections/denoise" : "reflections/blur");
    const gl::Scratch shape = gpu.scratch(GL_RGBA16F, view.size);
    const gl::Scratch blurred = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    const std::array results{gpu.scratch(gpu.radianceFormat(), view.size),
                             gpu.scratch(gpu.radianceFormat(), view.size)};
    const vec4 limits = uvLimits(layer.reflecting, view.size);
    gl::Target({shape, results[0], results[1]}, blurred)
        .clear(2)
        .fill(gpu.fullscreen("reflections/filter_shape.frag")
                  .with(view)
                  .set("uSurface", *layer.surface)
                  .set("uSignal", *lobes.radiance)
                  .set("uReach", *lobes.reach, {gl::Filter::bilinear})
                  .set("uUvLimits", limits)
                  .set("uMaxRoughness", policy.maxRoughness)
                  .set("uFilterShare", policy.filterShare),
              {.scissor = layer.reflecting, .depthWrite = true});

    gl::Scratch signal = lobes.radiance;
    for (size_t step = 0; step < 4; ++step) {
        const gl::Scratch& filtered = results[step % 2];
        gl::Target({filtered}, blurred)
            .fill(gpu.fullscreen("reflections/filter.frag", {{"WIDE", step >= 2}, {"ACROSS", step % 2}})
                      .with(view)
                      .set("uSurface", *layer.surface)
                      .set("uShape", *shape)
                      .set("uSignal", *signal)
                      .set("uUvLimits", limits),
                  {.scissor = layer.reflecting, .depthTest = GL_LESS});
        signal = filtered;
    }
    gpu.offer("radiance", *signal);
    return signal;
}

gl::Scratch TemporalFilter::run(gl::Gpu& gpu, const View& view, const GBuffer& layer, const LobeRadiance& lobes) {
    if (history_) {
        const auto pass = gpu.pass("reflections/temporal");
        const gl::Scratch blended = gpu.scratch(gpu.radianceFormat(), view.size);
        gl::Target({blended}).clear(0).fill(gpu.fullscreen("reflections/temporal.frag")
                                                .with(view)
                                                .set("uSurface", *layer.surface)
                                                .set("uReach", *lobes.reach)
                                                .set("uSignal", *lobes.radiance)
                                                .set("uHistory", *history_, {gl::Filter::bilinear})
                                                .set("uWorldToHistory", worldToHistory_),
                                            {.scissor = layer.reflecting});
        gpu.offer("radiance", *blended);
        history_ = blended;
    } else {
        history_ = lobes.radiance;
    }
    worldToHistory_ = view.worldToScreen();
    return history_;
}

}  // namespace rl
