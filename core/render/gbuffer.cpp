#include "core/render/gbuffer.hpp"

#include <ranges>

namespace rl {

Lobe Lobe::allocate(gl::Gpu& gpu, ivec2 size, int samples, const Rect& area, bool detailed) {
    return {gpu.scratch({.format = GL_RGBA16F, .size = size, .samples = samples}),
            gpu.scratch({.format = detailed ? detailedSurfaceFormat : surfaceFormat, .size = size, .samples = samples}),
            area};
}

GBuffer GBuffer::allocateColor(gl::Gpu& gpu, ivec2 size, int samples) {
    return {gpu.scratch({.format = gpu.radianceFormat(), .size = size, .samples = samples})};
}

GBuffer GBuffer::allocate(gl::Gpu& gpu, ivec2 size, int samples, const Rect& reflectingArea, bool detailed) {
    GBuffer layer = allocateColor(gpu, size, samples);
    layer.lobes.push_back(Lobe::allocate(gpu, size, samples, reflectingArea, detailed));
    return layer;
}

gl::Target GBuffer::target(gl::Gpu& gpu, gl::Attachment depth) const {
    return colorOnly() ? gpu.target({color}, depth) : gpu.target({color, base().specular, base().surface}, depth);
}

void GBuffer::bind(gl::Program& program) const {
    program.set("uColor", *color);
    if (!colorOnly()) program.with(base());
}

void GBuffer::offerDumps(gl::Gpu& gpu) const {
    gpu.offerDump("color", *color);
    if (colorOnly()) return;
    gpu.offerDump("specular", *base().specular);
    offerSurfaceDump(gpu, "surface", *base().surface);
}

GBuffer resolveSamples(gl::Gpu& gpu, const GBuffer& samples, const Rect& area, Resolve resolve) {
    const ivec2 size = samples.color->size();
    const auto resolver = [&](bool lobeOnly) -> gl::Program& {
        return gpu
            .fullscreen("surface/resolve_msaa.frag", {{"SAMPLES", samples.color->shape().samples},
                                                      {"FARTHEST_ONLY", resolve == Resolve::farthest},
                                                      {"COLOR_ONLY", samples.colorOnly()},
                                                      {"LOBE_ONLY", lobeOnly}})
            .with(samples);
    };
    GBuffer layer = GBuffer::allocateColor(gpu, size, 1);
    // Those who ask for one sample trace through it, and follow only the base's lobe.
    for (const Lobe& lobe : samples.lobes | std::views::take(resolve == Resolve::farthest ? 1 : samples.lobes.size())) {
        layer.lobes.push_back(Lobe::allocate(gpu, size, 1, lobe.area, lobe.detailed()));
        layer.lobes.back().refracts = lobe.refracts;
    }
    layer.target(gpu).fill(resolver(false), {.scissor = area});
    for (size_t i = 1; i < layer.lobes.size(); ++i)
        gpu.target({nullptr, layer.lobes[i].specular, layer.lobes[i].surface})
            .fill(resolver(true).with(samples.lobes[i]), {.scissor = area});
    return layer;
}

UnpackedSurfaces::UnpackedSurfaces(gl::Gpu& gpu, const gl::Texture& packed)
    : values({.format = GL_RGBA32F, .size = packed.size()}), normals(values.shape()) {
    gpu.target({values, normals}).fill(gpu.fullscreen("surface/unpack.frag").set("uSurface", packed));
}

void offerSurfaceDump(gl::Gpu& gpu, std::string_view name, const gl::Texture& packed) {
    if (gpu.dumping()) gpu.offerDump(name, UnpackedSurfaces(gpu, packed).values);
}

}  // namespace rl
