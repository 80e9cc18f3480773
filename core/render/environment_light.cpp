#include "core/render/environment_light.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/scene/staging/studio.hpp"

namespace rl {
namespace {

int cubeResolution(const ImageF& map) {
    return std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(map.width / 4))), 32, 512);
}

/// Ramamoorthi and Hanrahan 2001. Each factor is the squared normalisation times the cosine lobe's band, over pi.
std::array<vec4, 9> projectIrradiance(const ImageF& map, const Environment& environment) {
    // The harmonics vary across the texels of a tiny map, so those are split.
    const ivec2 split = (map.size() + 127) / map.size();
    const ivec2 cells = map.size() * split;
    const vec2 step = vec2(2 * pi, pi) / vec2(cells);
    std::vector<vec2> headings;
    for (int x = 0; x < cells.x; ++x) {
        const float longitude = (static_cast<float>(x) + 0.5F) * step.x - pi - environment.rotation;
        headings.emplace_back(std::sin(longitude), -std::cos(longitude));
    }
    constexpr std::array<float, 9> factors{1, 2, 2, 2, 15 / 4.0F, 15 / 4.0F, 15 / 4.0F, 5 / 16.0F, 15 / 16.0F};
    std::array<vec4, 9> sums{};
    for (int y = 0; y < cells.y; ++y) {
        const float fromZenith = (static_cast<float>(y) + 0.5F) * step.y;
        const float ring = std::sin(fromZenith);
        const float up = std::cos(fromZenith);
        std::array<vec3, 9> row{};
        for (int x = 0; x < cells.x; ++x) {
            const vec2 heading = ring * headings[static_cast<size_t>(x)];
            const vec3 d(heading.x, up, heading.y);
            const std::array<float, 9> basis{
                1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.x * d.z, 3 * d.y * d.y - 1, d.x * d.x - d.z * d.z};
            const float* texel = map.pixel(x / split.x, y / split.y);
            for (size_t i = 0; i < 9; ++i) row[i] += basis[i] * vec3(texel[0], texel[1], texel[2]);
        }
        const float sphereFraction = step.x * 2 * ring * std::sin(step.y / 2) / (4 * pi);
        for (size_t i = 0; i < 9; ++i)
            sums[i] += vec4(row[i] * (factors[i] * sphereFraction * environment.intensity), 0);
    }
    return sums;
}

}  // namespace

EnvironmentLight::EnvironmentLight(gl::Gpu& gpu, const Environment& environment, float maxRoughness)
    : EnvironmentLight(gpu, environment, environment.map ? *environment.map : skyEnvironment(), maxRoughness) {}

EnvironmentLight::EnvironmentLight(gl::Gpu& gpu, const Environment& environment, const ImageF& map, float maxRoughness)
    // A photograph may hold a sun, which takes more taps to blur evenly. The built-in sky is smooth.
    : cube_(gpu, cubeResolution(map), 1, maxRoughness, environment.map ? 32 : 8),
      ambient_(projectIrradiance(map, environment)) {
    gl::Texture source({.format = GL_RGBA32F, .size = map.size()});
    source.write(map);
    const int tapsAcross = std::max(2, map.width / (2 * cubeResolution(map)));
    gl::Program& program = gpu.pixelPass("environment/from_equirectangular.pass.glsl")
                               .set("uMap", source, {gl::Filter::bilinear, GL_REPEAT})
                               .set("uTapsAcross", tapsAcross)
                               .set("uRotation", environment.rotation)
                               .set("uIntensity", environment.intensity);
    cube_.fill(gpu, program, 0, {0, 6}, tapsAcross * tapsAcross);
    cube_.filter(gpu, {0, 6});
}

}  // namespace rl
