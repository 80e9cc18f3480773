#include "core/render/filtered_cubes.hpp"

#include <cmath>

#include "core/render/view.hpp"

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

void FilteredCubes::filter(gl::Gpu& gpu, int firstLayer, int layerCount, int taps) const {
    const int levels = texture_.shape().levels;
    for (int level = 1; level < levels; ++level) {
        // Each level widens the one before, whose blur hides the gaps between taps. GGX lobes add up
        // about as their alphas do to the power 1.5.
        const auto width = [&](int of) { return std::pow(alphaAtLevel(of, roughestLevel_), 1.5F); };
        gl::Program& program = gpu.fullscreen("environment/prefilter.frag")
                                   .set("uSource", texture_, {gl::Filter::bilinear})
                                   .set("uAlpha", std::pow(width(level) - width(level - 1), 1 / 1.5F))
                                   .set("uTaps", taps << std::min(level - 1, 3));
        texture_.exposeLevels(level - 1, level - 1);
        for (int layer = firstLayer; layer < firstLayer + layerCount; ++layer) {
            const int cube = layer / 6;
            program.with(View::cubeFace(vec3(0), layer % 6, 1, 1)).set("uCube", static_cast<float>(cube));
            gl::Target({{texture_, layer, level}}).fill(program);
        }
    }
    texture_.exposeLevels(0, levels - 1);
}

void FilteredCubes::bind(gl::Program& program) const {
    program.set("uCubes", texture_, {texture_.shape().levels > 1 ? gl::Filter::trilinear : gl::Filter::bilinear})
        .set("uRoughestLevel", roughestLevel_);
}

}  // namespace rl
