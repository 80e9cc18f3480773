#include "core/render/gbuffer.hpp"

namespace rl {

GBuffer GBuffer::allocateColor(gl::Gpu& gpu, ivec2 size, int samples) {
    return {gpu.scratch({.format = gpu.radianceFormat(), .size = size, .samples = samples})};
}

GBuffer GBuffer::allocate(gl::Gpu& gpu, ivec2 size, int samples, const Rect& reflectingArea) {
    GBuffer layer = allocateColor(gpu, size, samples);
    layer.lobes.push_back({gpu.scratch({.format = GL_RGBA16F, .size = size, .samples = samples}),
                           gpu.scratch({.format = surfaceFormat, .size = size, .samples = samples}), reflectingArea});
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
    GBuffer layer = samples.colorOnly() ? GBuffer::allocateColor(gpu, size, 1)
                                        : GBuffer::allocate(gpu, size, 1, samples.base().area);
    const gl::Defines defines{{"SAMPLES", samples.color->shape().samples},
                              {"FARTHEST_ONLY", resolve == Resolve::farthest},
                              {"COLOR_ONLY", samples.colorOnly()}};
    layer.target(gpu).fill(gpu.fullscreen("surface/resolve_msaa.frag", defines).with(samples), {.scissor = area});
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
