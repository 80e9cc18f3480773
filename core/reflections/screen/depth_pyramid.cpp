#include "core/reflections/screen/depth_pyramid.hpp"

namespace rl {
namespace {

/// As LARGEST_CELL in slabs.glsl. Padding the image to a multiple of it makes every cell whole, at any size.
constexpr int largestCell = 64;

ivec2 roundUpToCells(ivec2 pixels) { return (pixels + largestCell - 1) / largestCell * largestCell; }

}  // namespace

// The levels lie side by side in one texture, not in mips: llvmpipe picks one mip for each 2x2 pixels.
DepthPyramid::DepthPyramid(gl::Gpu& gpu, const Source& source)
    : view_(source.view),
      thickness_(source.thickness > 0 ? vec2(source.thickness, 1e9F) : vec2(0.01F * source.sceneSize, 0.03F)),
      padded_(roundUpToCells(view_.size)),
      levels_(gpu.scratch(GL_RG32F, padded_ + ivec2(0, padded_.y / 2))) {
    const gl::Target target = gpu.target({levels_});
    gl::Program& first =
        gpu.pixelPass("reflections/screen/first_slabs.pass.glsl", {{"HAS_BACK", source.back != nullptr}})
            .with(*this)
            .set("uFront", source.front);
    if (source.back != nullptr) first.set("uBack", *source.back);
    const Rect area{view_.crop.min / largestCell * largestCell, roundUpToCells(view_.crop.max)};
    target.fill(first, {.scissor = area});

    for (int cell = 2; source.hierarchical && cell <= largestCell; cell *= 2) {
        const ivec2 corner(padded_.x - 2 * padded_.x / cell, padded_.y);
        // This lets a fragment shader read the level before, from the texture that it draws into.
        if (!gpu.usesCompute()) glTextureBarrier();
        target.fill(gpu.pixelPass("reflections/screen/merge_slabs.pass.glsl")
                        .with(*this)
                        .set("uCellSize", static_cast<float>(cell)),
                    {.scissor = Rect{corner + area.min / cell, corner + area.max / cell}});
    }
    gpu.offerDump("slabs", *levels_);
}

void DepthPyramid::bind(gl::Program& program) const {
    program.with(view_).set("uSlabs", *levels_).set("uPaddedSize", vec2(padded_)).set("uThickness", thickness_);
}

}  // namespace rl
