#include "core/render/filtered_cubes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace rl {
namespace {

/// Roughness 1 is held at 8 texels across.
float roughestLevelOf(int resolution) { return static_cast<float>(std::max(gl::mipCount(ivec2(resolution)) - 4, 1)); }

/// Level = roughestLevel x r (2 - r), which spends most levels on the narrow lobes. This is its inverse.
float alphaAtLevel(int level, float roughestLevel) {
    const float roughness = 1 - std::sqrt(1 - static_cast<float>(level) / roughestLevel);
    return roughness * roughness;
}

/// A GGX lobe seen head-on (Karis 2013), as thin rings about its axis.
struct HeadOnLobe {
    static constexpr size_t ringCount = 512;

    explicit HeadOnLobe(float lobeAlpha) : alpha(lobeAlpha) {
        for (size_t i = 0; i < ringCount; ++i) {
            const float quantile = (static_cast<float>(i) + 0.5F) / ringCount;
            angles[i] = 2 * std::atan(alpha * std::sqrt(quantile / (1 - quantile)));
            weights[i] = std::max(std::cos(angles[i]), 0.0F) / std::cos(angles[i] / 2);
            total += weights[i];
        }
    }

    /// Per solid angle, but for a factor that all lobes share.
    [[nodiscard]] float density(float angle) const {
        const float root = glm::mix(1.0F, alpha * alpha, 0.5F + 0.5F * std::cos(angle));
        return alpha * alpha / (root * root * total);
    }

    float alpha;
    std::array<float, ringCount> angles{};
    std::array<float, ringCount> weights{};
    float total = 0;
};

/// The taps that make one level. A tap is blurred over the gap to its neighbours, so that a bright lamp leaves no
/// copies of itself (Krivanek and Colbert 2008). All GGX lobes have tails of one shape, so the far tail, which no few
/// taps could cover, is a share of the next rougher level.
struct PrefilterKernel {
    /// `blurs` has the standard deviation of each level of the source, in radians.
    PrefilterKernel(float alpha, std::optional<float> nextAlpha, int tapCount, std::span<const float> blurs) {
        HeadOnLobe core(alpha);
        if (nextAlpha) {
            const HeadOnLobe next(*nextAlpha);
            tailShare = core.density(pi / 2) / next.density(pi / 2);
            for (size_t i = 0; i < HeadOnLobe::ringCount; ++i)
                core.weights[i] *=
                    std::max(1 - tailShare * next.density(core.angles[i]) / core.density(core.angles[i]), 0.0F);
        }
        const int rings = static_cast<int>(std::round(std::sqrt(0.5F * static_cast<float>(tapCount))));
        const float total = std::ranges::fold_left(core.weights, 0.0F, std::plus{});
        size_t i = 0;
        float passed = 0;
        for (int ring = 0; ring < rings; ++ring) {
            // The outer rings weigh less, so that they lie close enough together.
            const float place = static_cast<float>(ring + 1) / static_cast<float>(rings);
            const float outside = std::pow(1 - place, 2.5F);
            vec2 sum(0);
            for (; i < HeadOnLobe::ringCount && (sum.y == 0 || passed < (1 - outside) * total); ++i) {
                sum += core.weights[i] * vec2(core.angles[i], 1);
                passed += core.weights[i];
            }
            if (sum.y > 0) addRing(sum.x / sum.y, sum.y / total, 2 * rings, ring, blurs);
        }
    }

    void addRing(float angle, float weight, int count, int ring, std::span<const float> blurs) {
        const float step = 2 * pi / static_cast<float>(count);
        const float blurPerRadius = std::max({std::sin(step / 2), 0.4F / (static_cast<float>(ring) + 0.5F), 0.2F});
        const float wanted = blurPerRadius * std::sin(angle) / std::sqrt(1 + 2 * blurPerRadius * blurPerRadius);
        const auto blur =
            std::ranges::min_element(blurs, {}, [&](float of) { return std::abs(std::log(of / wanted)); });
        // The blur widens the ring, so the taps draw in by as much.
        const float radius = std::sqrt(std::max(angle * angle - 2 * *blur * *blur, 0.0F));
        for (int tap = 0; tap < count; ++tap) {
            const float turn = step * (static_cast<float>(tap) + (ring % 2 == 1 ? 0.5F : 0));
            const vec3 direction(std::sin(radius) * vec2(std::cos(turn), std::sin(turn)), std::cos(radius));
            taps.emplace_back(weight / static_cast<float>(count) * direction, blur - blurs.begin());
        }
    }

    std::vector<vec4> taps;  ///< The direction about +Z, as long as its weight, and the level of the source.
    float tailShare = 0;
};

void fillFaces(gl::Gpu& gpu, gl::Program& program, const gl::Texture& cubes, int level, gl::Layers layers, int cost) {
    if (program.isCompute())
        return gpu.target({{cubes, gl::Attachment::allLayers, level}}).fillLayers(program, layers, {.cost = cost});
    for (int layer = layers.first; layer < layers.first + layers.count; ++layer)
        gpu.target({{cubes, layer, level}}).fill(program.set("uFirstLayer", layer), {.cost = cost});
}

/// Lets a pass read one level of the texture that it writes. A fragment shader may read only levels that it cannot draw
/// into, whereas a compute shader can write only levels that it could read.
gl::Program& readOwnLevel(gl::Program& program, const gl::Texture& cubes, int level) {
    const bool hidesLevels = !program.isCompute();
    if (hidesLevels) cubes.exposeLevels(level, level);
    return program.set("uSource", cubes, {hidesLevels ? gl::Filter::bilinear : gl::Filter::nearestMip})
        .set("uSourceLevel", hidesLevels ? 0 : static_cast<float>(level));
}

/// Ever smaller and more blurred copies of level 0 of `cubes`, from half its size down to about four texels.
gl::Scratch halveRepeatedly(gl::Gpu& gpu, const gl::Texture& cubes, gl::Layers layers) {
    gl::TextureShape shape = cubes.shape();
    shape.size = cubes.size(1);
    shape.levels = std::max(gl::mipCount(shape.size) - 2, 1);
    gl::Scratch pyramid = gpu.scratch(shape);
    for (int level = 0; level < shape.levels; ++level) {
        gl::Program& program = gpu.pixelPass("environment/halve.pass.glsl");
        fillFaces(gpu, readOwnLevel(program, level == 0 ? cubes : *pyramid, std::max(level - 1, 0)), *pyramid, level,
                  layers, gl::cost::filter);
    }
    if (!gpu.usesCompute()) pyramid->exposeLevels(0, shape.levels - 1);
    return pyramid;
}

}  // namespace

struct FilteredCubes::Kernels {
    std::vector<PrefilterKernel> ofLevels;  ///< From level 1.
};

FilteredCubes::FilteredCubes(const gl::Gpu& gpu, int resolution, int count, float maxRoughness, int taps)
    : roughestLevel_(roughestLevelOf(resolution)),
      texture_({.format = gpu.radianceFormat(),
                .size = ivec2(resolution),
                .levels = 1 + static_cast<int>(std::ceil(roughestLevel_ * maxRoughness * (2 - maxRoughness))),
                .target = GL_TEXTURE_CUBE_MAP_ARRAY,
                .layers = 6 * count}) {
    // A texel spans 1.45 / size radians on average. Halving, and a bilinear read, spread it by 0.65 of that.
    std::vector<float> blurs;
    for (int size = resolution / 2; size >= 4; size /= 2) blurs.push_back(0.94F / static_cast<float>(size));
    Kernels kernels;
    const int levels = texture_.shape().levels;
    for (int level = 1; level < levels; ++level) {
        const auto next = level + 1 < levels ? std::optional(alphaAtLevel(level + 1, roughestLevel_)) : std::nullopt;
        kernels.ofLevels.emplace_back(alphaAtLevel(level, roughestLevel_), next,
                                      std::min(taps << (level - 1), mostTaps), blurs);
    }
    kernels_ = std::make_shared<Kernels>(std::move(kernels));
}

void FilteredCubes::filter(gl::Gpu& gpu, gl::Layers layers) const {
    const int levels = texture_.shape().levels;
    if (levels == 1) return;
    const gl::Scratch pyramid = halveRepeatedly(gpu, texture_, layers);
    for (int level = levels - 1; level > 0; --level) {
        const PrefilterKernel& kernel = kernels_->ofLevels[static_cast<size_t>(level) - 1];
        const auto taps = static_cast<int>(kernel.taps.size());
        gl::Program& program = gpu.pixelPass("environment/prefilter.pass.glsl")
                                   .set("uPyramid", *pyramid, {gl::Filter::nearestMip})
                                   .set("uTaps", kernel.taps)
                                   .set("uTapCount", taps)
                                   .set("uTailShare", kernel.tailShare);
        fill(gpu, readOwnLevel(program, texture_, level + 1 < levels ? level + 1 : 0), level, layers, taps);
    }
    if (!gpu.usesCompute()) texture_.exposeLevels(0, levels - 1);
}

void FilteredCubes::fill(gl::Gpu& gpu, gl::Program& program, int level, gl::Layers layers, int cost) const {
    fillFaces(gpu, program, texture_, level, layers, cost);
}

void FilteredCubes::bind(gl::Program& program) const {
    program.set("uCubes", texture_, {texture_.shape().levels > 1 ? gl::Filter::trilinear : gl::Filter::bilinear})
        .set("uRoughestLevel", roughestLevel_);
}

}  // namespace rl
