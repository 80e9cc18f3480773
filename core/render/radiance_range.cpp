#include "core/render/radiance_range.hpp"

#include <algorithm>

#include "core/scene/focus.hpp"

namespace rl {
namespace {

/// The radiance of the brightest highlight that an irradiance of 1 makes on a material, when seen head-on.
float highlightPeak(const Material& material) {
    if (material.unlit) return 0;
    const float roughness = material.texture(Slot::metalRough).image ? 0 : material.roughness;
    const float alpha = std::pow(std::max(roughness, 0.06F), 2.0F);  // As highlightRoughness in surface/material.glsl.
    const float reflectance = std::pow((material.ior - 1) / (material.ior + 1), 2.0F);
    const float coat = 0.04F * material.clearcoat.weight / std::pow(0.06F, 4.0F);
    return (1 + (glm::mix(reflectance, 1.0F, material.metallic) / (alpha * alpha) + coat) / 4) / pi;
}

}  // namespace

bool fitsHalfFloats(const Scene& scene, const Settings& settings) {
    constexpr float brightestHalf = 60000;
    constexpr float highestExposure = 10;
    const Environment& sky = scene.environment;
    float brightest = sky.intensity * (sky.map ? std::ranges::max(sky.map->values) : 1);
    float peak = 0;
    for (const Material& material : scene.materials) {
        brightest = std::max({brightest, maxComponent(material.emissive), maxComponent(material.baseColor)});
        peak = std::max(peak, highlightPeak(material));
    }
    // Highlights are judged at a typical distance from a lamp, and matte surfaces right beside it.
    const float size = scene.lights.empty() ? 1 : focusBounds(scene).diagonal();
    for (const Light& light : scene.lights) {
        const float gain = light.type == LightType::directional ? peak
                                                                : std::max(peak / std::pow(0.25F * size, 2.0F),
                                                                           1 / (pi * std::pow(0.002F * size, 2.0F)));
        brightest = std::max(brightest, gain * maxComponent(light.intensity));
    }
    return brightest <= brightestHalf && settings.number("exposure") <= highestExposure;
}

}  // namespace rl
