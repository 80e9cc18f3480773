#include "core/reflections/lobe_filter.hpp"

namespace rl {
namespace {

/// The first and the last texel centre of an area, in texture coordinates.
vec4 uvLimits(const Rect& area, ivec2 size) {
    return vec4(vec2(area.min) + 0.5F, vec2(area.max) - 0.5F) / vec4(size, size);
}

}  // namespace

FilteredLobe filterLobe(gl::Gpu& gpu, const RayPolicy& policy, const View& view, const Lobe& lobe,
                        const LobeRadiance& found) {
    const auto pass = gpu.pass(policy.sampled ? gl::Name("reflections/denoise") : gl::Name("reflections/blur"));
    const gl::Scratch shape = gpu.scratch(GL_RGBA16F, view.size);
    const gl::Scratch needsFilter = gpu.scratch(GL_DEPTH_COMPONENT32F, view.size);
    const std::array results{gpu.scratch(gpu.radianceFormat(), view.size),
                             gpu.scratch(gpu.radianceFormat(), view.size)};
    const vec4 limits = uvLimits(lobe.area, view.size);
    gpu.target({shape, results[0], results[1]}, needsFilter)
        .clear(2)
        .fill(gpu.fullscreen("reflections/filter_shape.frag")
                  .with(view)
                  .set("uSurface", *lobe.surface)
                  .set("uSignal", *found.radiance)
                  .set("uPixelsPerRadian", *found.pixelsPerRadian, {gl::Filter::bilinear})
                  .set("uUvLimits", limits)
                  .set("uMaxRoughness", policy.maxRoughness)
                  .set("uFilterShare", policy.filterShare),
              {.scissor = lobe.area, .depthWrite = true});

    gl::Scratch signal = found.radiance;
    for (size_t step = 0; step < 4; ++step) {
        const gl::Scratch& filtered = results[step % 2];
        gpu.target({filtered}, needsFilter)
            .fill(gpu.pixelPass("reflections/filter.pass.glsl", {{"WIDE", step >= 2}, {"ACROSS", step % 2}})
                      .with(view)
                      .set("uSurface", *lobe.surface)
                      .set("uShape", *shape)
                      .set("uSignal", *signal)
                      .set("uUvLimits", limits),
                  {.scissor = lobe.area, .depthTest = GL_LESS, .cost = gl::cost::filter});
        signal = filtered;
    }
    gpu.offerDump("radiance", *signal);
    return {signal, shape};
}

}  // namespace rl
