#include "core/light/sampling/sky_table.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtc/bitfield.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/light/sampling/quadtree.hpp"

namespace rl {
namespace {

ivec2 mortonPlace(size_t index) { return glm::bitfieldDeinterleave(static_cast<uint32_t>(index)); }

/// Each texel holds the radiance at its centre, and the most luminance anywhere in it.
std::optional<vec3> evenRadiance(const ImageF& image) {
    const vec4 first = glm::make_vec4(image.values.data());
    for (size_t i = 0; i < image.values.size(); i += 4) {
        if (distance(glm::make_vec4(&image.values[i]), first) > 1e-5F * length(first)) return std::nullopt;
    }
    return first;
}

}  // namespace

SkyTable::SkyTable(const GpuScene& gpuScene) {
    gl::Gpu& gpu = gpuScene.gpu();
    const FilteredCubes& cube = gpuScene.environment().cube();
    const int side =
        std::clamp(static_cast<int>(std::bit_floor(static_cast<unsigned>(2 * cube.texture().size().x))), 16, 256);
    const gl::Texture texture({.format = GL_RGBA32F, .size = ivec2(side)});
    const gl::Texture radiance(texture.shape());
    gpu.target({texture, radiance})
        .fill(gpu.pixelPass("sampling/sky_power.pass.glsl").with(cube), {.cost = gl::cost::depthTrace});
    even = evenRadiance(radiance.read<float>(4));
    const ImageF image = texture.read<float>(4);  // Power and luminance.
    const auto texel = [&](size_t index) { return image.pixel(mortonPlace(index).x, mortonPlace(index).y); };

    std::vector<float> weights(image.values.size() / 4);
    float brightest = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
        power += weights[i] = texel(i)[0];
        brightest = std::max(brightest, texel(i)[1]);
    }
    const float meanLuminance = power / (4 * pi);
    const size_t perBin = weights.size() / binCount;
    for (size_t i = 0; i < binCount; ++i) {
        const std::span<float> texels = std::span(weights).subspan(i * perBin, perBin);
        const auto peak = static_cast<size_t>(std::ranges::max_element(texels) - texels.begin());
        bins[i] = {.power = scaleToTotal(texels, 1),
                   .peak = (vec2(mortonPlace(peak)) + 0.5F) * (16 / static_cast<float>(side))};
        for (size_t j = 0; j < perBin; ++j) {
            if (texel(i * perBin + j)[1] > 20 * meanLuminance) bins[i].peakShare += texels[j];
        }
    }
    if (brightest <= 4 * meanLuminance) return;
    detailLevels = std::countr_zero(static_cast<unsigned>(side)) - binLevels;
    detail = quadtreeOf(weights);
}

std::array<size_t, 4> SkyTable::neighbours(size_t bin) {
    std::array<size_t, 4> bins{};
    std::ranges::transform(std::array<ivec2, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, bins.begin(), [&](ivec2 step) {
        ivec2 place = mortonPlace(bin) + step;
        // Each edge of the map is folded onto itself.
        if (place != glm::clamp(place, 0, 15)) place = glm::mix(15 - place, place - step, notEqual(step, ivec2(0)));
        return glm::bitfieldInterleave(glm::u16vec2(place));
    });
    return bins;
}

vec3 SkyTable::direction(size_t bin, vec2 place) {
    // As fromOctahedral in common/gbuffer.glsl.
    vec2 spread = (vec2(mortonPlace(bin)) + place) / 8.0F - 1.0F;
    const float up = 1 - std::abs(spread.x) - std::abs(spread.y);
    spread -= std::max(-up, 0.0F) * sign(spread);
    return normalize(vec3(spread.x, up, spread.y));
}

}  // namespace rl
