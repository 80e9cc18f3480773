#include "core/post/bloom.hpp"

#include <cmath>

namespace rl {

gl::Scratch spreadLight(gl::Gpu& gpu, const gl::Scratch& color, float radius) {
    const gl::Sampling smooth{gl::Filter::bilinear};
    // Level n has texels of 2^n pixels, and spreads light by about two of them. The last level counts only in part,
    // so that the glow grows evenly with the radius and with the picture's size.
    const float levelCount = std::max(std::log2(radius) - 1, 1.0F);
    std::vector<gl::Scratch> levels{color};
    while (static_cast<float>(levels.size() - 1) < levelCount) {
        const gl::Scratch smaller = gpu.scratch(GL_RGBA32F, (levels.back()->size() + 1) / 2);
        gpu.target({smaller}).fill(gpu.pixelPass("bloom/downsample.pass.glsl").set("uFiner", *levels.back(), smooth));
        levels.push_back(smaller);
    }
    gl::Scratch spread = levels.back();
    for (size_t level = levels.size() - 2; level > 0; --level) {
        const float coarserLevels = levelCount - static_cast<float>(level);
        const gl::Scratch larger = gpu.scratch(levels[level]->shape());
        gpu.target({larger}).fill(gpu.pixelPass("bloom/upsample.pass.glsl")
                                      .set("uOwn", *levels[level])
                                      .set("uCoarser", *spread, smooth)
                                      .set("uCoarserShare", coarserLevels / (coarserLevels + 1)));
        spread = larger;
    }
    return spread;
}

}  // namespace rl
