#include "core/render/material_summary.hpp"

#include <algorithm>

namespace rl {
namespace {

/// The least and the most of a texture's green channel, from 0 to 1.
vec2 greenRange(const Image8* image) {
    if (image == nullptr) return vec2(1);
    uint8_t least = 255;
    uint8_t most = 0;
    for (size_t i = 1; i < image->values.size(); i += 4) {
        least = std::min(least, image->values[i]);
        most = std::max(most, image->values[i]);
    }
    return vec2(least, most) / 255.0F;
}

vec2 roughnessRange(const Material& material) {
    vec2 range = material.roughness * greenRange(material.texture(Slot::metalRough).image.get());
    const float stretch = material.anisotropy.strength;
    range.y = std::sqrt(glm::mix(range.y * range.y, 1.0F, stretch * stretch));
    if (material.clearcoat.weight == 0) return range;
    const vec2 coat = material.clearcoat.roughness * greenRange(material.texture(Slot::clearcoatRoughness).image.get());
    return {std::min(range.x, coat.x), std::max(range.y, coat.y)};
}

/// Per scene unit.
vec3 absorptionOf(const Material& material) {
    if (!material.boundsVolume()) return vec3(0);
    return -log(clamp(material.attenuation.color, 1e-6F, 1.0F)) / material.attenuation.distance;
}

/// The index whose exact Fresnel curve the dielectric follows, or 0 for Schlick's. A sheet keeps to the curve that glTF
/// gives it, and an index above any dielectric's is a way to state a reflectance head-on.
float fresnelCurveOf(const Material& material) {
    constexpr float highestIor = 3.5F;
    return material.boundsVolume() || (material.transmission == 0 && material.ior <= highestIor) ? material.ior : 0;
}

/// As rippledNormal in surface/ripples.glsl takes them.
vec3 wavesOf(const Ripples& ripples) {
    constexpr float gravity = 9.81F;
    const float wavenumber = 2 * pi / ripples.length;
    return {ripples.slope, wavenumber, ripples.speed * std::sqrt(gravity * wavenumber)};
}

MaterialFeatures featuresOf(const Material& material, float maxRoughness) {
    MaterialFeatures features{.masked = material.alphaMode == AlphaMode::mask, .blended = material.blended()};
    for (size_t slot = 0; slot < slotCount; ++slot) {
        if (material.textures[slot].image) features.slots |= 1U << slot;
    }
    if (material.unlit) return features;
    const vec3 color = material.baseColor;
    features.lit = true;
    features.sheen = material.sheen.color != vec3(0);
    features.diffuse = material.metallic < 1 || material.texture(Slot::metalRough).image || features.sheen;
    features.rough = maxRoughness > smoothRoughness;
    features.coated = material.clearcoat.weight > 0;
    features.anisotropic = material.anisotropy.strength > 0;
    features.iridescent = material.iridescence.weight > 0;
    features.rippled = material.rippled();
    features.frosted = material.frosted();
    features.volumes = material.boundsVolume();
    features.absorbs = absorptionOf(material) != vec3(0);
    features.tints = material.transmission > 0 &&
                     (color != vec3(color.r) || material.texture(Slot::baseColor).image || features.absorbs);
    return features;
}

MaterialSummary summarizeMaterial(const Material& material) {
    const auto has = [&](Slot slot) { return material.texture(slot).image != nullptr; };
    const vec2 roughness = roughnessRange(material);
    MaterialSummary summary{.features = featuresOf(material, roughness.y),
                            .minRoughness = roughness.x,
                            .maxRoughness = roughness.y,
                            .bumpy = has(Slot::normal) || has(Slot::clearcoatNormal) || material.rippled()};
    summary.tintsShadow = material.transmission > 0 && !material.unlit &&
                          (summary.features.tints || has(Slot::transmission) || has(Slot::metalRough) ||
                           material.transmission * (1 - material.metallic) * material.baseColor.r < 0.95F);

    // In the tracers, one shader serves all materials, so what a material lacks must come out as nothing.
    const MaterialFeatures& features = summary.features;
    const float amplitude = (material.ior - 1) / (material.ior + 1);
    const float transmits = features.volumes ? 2 : features.frosted ? 1 : 0;
    const auto& [coat, coatRoughness, coatNormalScale] = material.clearcoat;
    const auto& [stretch, rotation] = material.anisotropy;
    const Iridescence& film = material.iridescence;
    summary.rows = {
        material.baseColor,
        vec4(material.emissive, features.masked ? material.alphaCutoff : 0),
        vec4(material.metallic, material.roughness, has(Slot::normal) ? material.normalScale : 0,
             material.occlusionStrength),
        vec4(amplitude * amplitude * material.specularColor, material.specular),
        vec4(material.transmission, material.unlit, material.alphaMode == AlphaMode::blend, transmits),
        vec4(absorptionOf(material), fresnelCurveOf(material)),
        vec4(features.coated ? coat : 0, coatRoughness, has(Slot::clearcoatNormal) ? coatNormalScale : 0, 0),
        vec4(features.sheen ? material.sheen.color : vec3(0), material.sheen.roughness),
        vec4(stretch, std::cos(rotation), std::sin(rotation), has(Slot::anisotropy)),
        vec4(features.iridescent ? film.weight : 0, film.ior, film.thickness),
        vec4(wavesOf(material.ripples), 0)};
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureRef& texture = material.textures[slot];
        const glm::mat2x3 uvRows = transpose(texture.transform);
        summary.rows[MaterialSummary::firstTextureRow + 2 * slot] = vec4(uvRows[0], texture.uvSet);
        summary.rows[MaterialSummary::firstTextureRow + 2 * slot + 1] = vec4(uvRows[1], texture.nearest);
    }
    return summary;
}

/// Adds what depends on the objects that have the material.
void takeInObject(MaterialSummary& summary, const Material& material, const Object& object) {
    if (summary.features.absorbs) {
        const vec3 size = bounds(object).size();
        float& thickness = summary.rows[MaterialSummary::firstTextureRow - 1].w;
        thickness = std::max(thickness, 0.5F * std::min({size.x, size.y, size.z}));
    }
    if (object.mesh.atRest()->colors.empty()) return;
    summary.features.vertexColors = true;
    if (material.transmission > 0 && !material.unlit) summary.features.tints = summary.tintsShadow = true;
}

}  // namespace

MaterialFeatures& MaterialFeatures::operator|=(const MaterialFeatures& other) {
    slots |= other.slots;
    lit |= other.lit;
    diffuse |= other.diffuse;
    rough |= other.rough;
    masked |= other.masked;
    blended |= other.blended;
    vertexColors |= other.vertexColors;
    coated |= other.coated;
    sheen |= other.sheen;
    anisotropic |= other.anisotropic;
    iridescent |= other.iridescent;
    rippled |= other.rippled;
    frosted |= other.frosted;
    volumes |= other.volumes;
    absorbs |= other.absorbs;
    tints |= other.tints;
    return *this;
}

MaterialFeatures MaterialFeatures::alphaOnly() const {
    if (!masked && !blended) return {};
    const unsigned baseColor = 1U << static_cast<unsigned>(Slot::baseColor);
    return {.slots = slots & baseColor, .masked = masked, .blended = blended, .vertexColors = vertexColors};
}

gl::Defines MaterialFeatures::defines() const {
    return rayDefines() + gl::Defines{{"SLOTS", slots},
                                      {"LIT", lit},
                                      {"DIFFUSE", diffuse},
                                      {"ROUGH", rough},
                                      {"MASKED", masked},
                                      {"BLENDED", blended},
                                      {"VERTEX_COLORS", vertexColors},
                                      {"COATED", coated},
                                      {"SHEEN", sheen},
                                      {"IRIDESCENT", iridescent},
                                      {"RIPPLED", rippled},
                                      {"TINTS", tints}};
}

gl::Defines MaterialFeatures::rayDefines() const {
    return {{"ANISOTROPIC", anisotropic}, {"FROSTED", frosted}, {"VOLUMES", volumes}, {"ABSORBS", absorbs}};
}

std::vector<MaterialSummary> summarizeMaterials(const Scene& scene) {
    std::vector<MaterialSummary> summaries;
    std::ranges::transform(scene.materials, std::back_inserter(summaries), summarizeMaterial);
    for (const Object& object : scene.objects)
        takeInObject(summaries.at(object.material), scene.materials[object.material], object);
    return summaries;
}

}  // namespace rl
