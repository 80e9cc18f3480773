#include "core/render/filtered_cubes.hpp"

#include <cmath>

namespace rl {
namespace {

/// Roughness 1 is held at 8 texels across.
float roughestLevelOf(int resolution) { return static_cast<float>(std::max(gl::mipCount(ivec2(resolution)) - 4, 1)); }

/// Level = roughestLevel x r (2 - r), which spends most levels on the narrow lobes. This is its inverse.
float alphaAtLevel(int level, float roughestLevel) {
    const float roughness = 1 - std::sqrt(1 - static_cast<float>(level) / roughestLevel);
    return roughness * roughness;
}

}  // namespace

FilteredCubes::FilteredCubes(const gl::Gpu& gpu, int resolution, int count, float maxRoughness)
    : roughestLevel_(roughestLevelOf(resolution)),
      texture_({.format = gpu.radianceFormat(),
                .size = ivec2(resolution),
                .levels = 1 + static_cast<int>(std::ceil(roughestLevel_ * maxRoughness * (2 - maxRoughness))),
                .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                .layers = 6 * count}) {}

void FilteredCubes::filter(gl::Gpu& gpu, gl::Layers layers, int taps) const {
    const int levels = texture_.shape().levels;
    for (int level = 1; level < levels; ++level) {
        // Each level widens the one before, whose blur hides the gaps between taps. GGX lobes add up
        // about as their alphas do to the power 1.5.
        const auto width = [&](int of) { return std::pow(alphaAtLevel(of, roughestLevel_), 1.5F); };
        // A fragment shader may read only levels that it cannot draw into, whereas a compute shader can write only
        // levels that it could read.
        const bool hidesLevels = !gpu.usesCompute();
        if (hidesLevels) texture_.exposeLevels(level - 1, level - 1);
        gl::Program& program =
            gpu.pixelPass("environment/prefilter.pass.glsl")
                .set("uSource", texture_, {hidesLevels ? gl::Filter::bilinear : gl::Filter::nearestMip})
                .set("uSourceLevel", hidesLevels ? 0 : static_cast<float>(level - 1))
                .set("uAlpha", std::pow(width(level) - width(level - 1), 1 / 1.5F))
                .set("uTaps", taps << std::min(level - 1, 3));
        fill(gpu, program, level, layers, taps << std::min(level - 1, 3));
    }
    if (!gpu.usesCompute()) texture_.exposeLevels(0, levels - 1);
}

void FilteredCubes::fill(gl::Gpu& gpu, gl::Program& program, int level, gl::Layers layers, int cost) const {
    if (program.isCompute())
        return gpu.target({{texture_, gl::Attachment::allLayers, level}}).fillLayers(program, layers, {.cost = cost});
    for (int layer = layers.first; layer < layers.first + layers.count; ++layer)
        gpu.target({{texture_, layer, level}}).fill(program.set("uFirstLayer", layer), {.cost = cost});
}

void FilteredCubes::bind(gl::Program& program) const {
    program.set("uCubes", texture_, {texture_.shape().levels > 1 ? gl::Filter::trilinear : gl::Filter::bilinear})
        .set("uRoughestLevel", roughestLevel_);
}

}  // namespace rl
