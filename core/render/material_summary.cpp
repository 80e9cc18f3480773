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

MaterialSummary summarizeMaterial(const Material& material) {
    const Image8* metalRough = material.texture(Slot::metalRough).image.get();
    const vec2 roughness = material.roughness * greenRange(metalRough);
    MaterialSummary summary{.features = {.lit = !material.unlit,
                                         .diffuse = !material.unlit && (material.metallic < 1 || metalRough != nullptr),
                                         .rough = !material.unlit && roughness.y > smoothRoughness,
                                         .masked = material.alphaMode == AlphaMode::mask,
                                         .blended = material.blended()},
                            .minRoughness = roughness.x,
                            .maxRoughness = roughness.y};

    const float amplitude = (material.ior - 1) / (material.ior + 1);
    const float normalScale = material.texture(Slot::normal).image ? material.normalScale : 0;
    summary.rows = {material.baseColor,
                    vec4(material.emissive, material.alphaMode == AlphaMode::mask ? material.alphaCutoff : 0),
                    vec4(material.metallic, material.roughness, normalScale, material.occlusionStrength),
                    vec4(amplitude * amplitude * material.specularColor, material.specular),
                    vec4(material.transmission, material.unlit, material.alphaMode == AlphaMode::blend, 0)};
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureRef& texture = material.textures[slot];
        if (texture.image) summary.features.slots |= 1U << slot;
        const glm::mat2x3 uvRows = transpose(texture.transform);
        summary.rows[5 + 2 * slot] = vec4(uvRows[0], texture.uvSet);
        summary.rows[6 + 2 * slot] = vec4(uvRows[1], texture.nearest);
    }
    return summary;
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
    return *this;
}

MaterialFeatures MaterialFeatures::alphaOnly() const {
    if (!masked && !blended) return {};
    const unsigned baseColor = 1U << static_cast<unsigned>(Slot::baseColor);
    return {.slots = slots & baseColor, .masked = masked, .blended = blended, .vertexColors = vertexColors};
}

gl::Defines MaterialFeatures::defines() const {
    return {{"SLOTS", slots},   {"LIT", lit},         {"DIFFUSE", diffuse},           {"ROUGH", rough},
            {"MASKED", masked}, {"BLENDED", blended}, {"VERTEX_COLORS", vertexColors}};
}

std::vector<MaterialSummary> summarizeMaterials(const Scene& scene) {
    std::vector<MaterialSummary> summaries;
    std::ranges::transform(scene.materials, std::back_inserter(summaries), summarizeMaterial);
    for (const Object& object : scene.objects)
        summaries.at(object.material).features.vertexColors |= !object.mesh.atRest()->colors.empty();
    return summaries;
}

}  // namespace rl
