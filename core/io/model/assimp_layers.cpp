#include "core/io/model/assimp_layers.hpp"

#include <assimp/ObjMaterial.h>

#include <algorithm>

#include "core/io/model/assimp_types.hpp"

namespace rl {
namespace {

float fractionOr(std::optional<float> value, float fallback) {
    return std::clamp(value.value_or(fallback), 0.0F, 1.0F);
}

/// What two programs call the properties of their physical materials.
struct FbxNames {
    std::string_view prefix;
    std::string_view coat, coatRoughness;
    std::string_view transmission, transmissionColor, transmissionDepth, ior, thinWalled;
    std::string_view sheen, sheenColor, sheenRoughness;
};

constexpr std::array fbxNames{
    FbxNames{"$raw.Maya|", "coat", "coatRoughness", "transmission", "transmissionColor", "transmissionDepth",
             "specularIOR", "thinWalled", "sheen", "sheenColor", "sheenRoughness"},
    FbxNames{"$raw.3dsMax|Parameters|", "coating", "coat_roughness", "transparency", "trans_color", "trans_depth",
             "trans_ior", "thin_walled", "sheen", "sheen_color", "sheen_roughness"}};

void applyNamedLayers(Material& material, const MaterialProperties& properties, const FbxNames& names) {
    const auto key = [&](std::string_view name) { return std::string(names.prefix).append(name); };
    const auto number = [&](std::string_view name) { return properties.number(key(name).c_str()); };
    const auto color = [&](std::string_view name) {
        return min(properties.color(key(name).c_str()).value_or(vec3(1)), 1.0F);
    };
    if (const float coat = fractionOr(number(names.coat), 0); coat > 0)
        material.clearcoat = {.weight = coat, .roughness = fractionOr(number(names.coatRoughness), 0)};
    if (const float sheen = fractionOr(number(names.sheen), 0); sheen > 0)
        material.sheen = {sheen * color(names.sheenColor), fractionOr(number(names.sheenRoughness), 0.3F)};

    const float transmission = fractionOr(number(names.transmission), 0);
    if (transmission == 0) return;
    material.transmission = transmission;
    material.volume = number(names.thinWalled).value_or(0) == 0;
    material.ior = std::max(number(names.ior).value_or(material.ior), 1.0F);
    // With a depth, the colour is that of the inside. Without one, it tints the surface.
    const float depth = material.volume ? number(names.transmissionDepth).value_or(0) : 0;
    if (depth > 0) material.attenuation = {color(names.transmissionColor), depth};
    // The opacity beside it is the exporter's stand-in for the same glass.
    material.baseColor =
        vec4(mix(vec3(material.baseColor), depth > 0 ? vec3(1) : color(names.transmissionColor), transmission), 1);
}

}  // namespace

std::optional<float> MaterialProperties::number(const char* key, unsigned type, unsigned index) const {
    float value = 0;
    const bool found = material_.Get(key, type, index, value) == aiReturn_SUCCESS;
    return found && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<vec3> MaterialProperties::color(const char* key, unsigned type, unsigned index) const {
    aiColor3D value;
    const bool found = material_.Get(key, type, index, value) == aiReturn_SUCCESS;
    return found && std::isfinite(value.r + value.g + value.b) ? std::optional(max(fromAssimp(value), 0.0F))
                                                               : std::nullopt;
}

bool isObjGlass(const MaterialProperties& properties) {
    const float illum = properties.number(AI_MATKEY_OBJ_ILLUM).value_or(2);
    return illum == 6 || illum == 7;
}

void applyObjLayers(Material& material, const MaterialProperties& properties) {
    material.clearcoat.weight = fractionOr(properties.number(AI_MATKEY_CLEARCOAT_FACTOR), 0);
    material.clearcoat.roughness = fractionOr(properties.number(AI_MATKEY_CLEARCOAT_ROUGHNESS_FACTOR), 0);
    const vec3 sheen = properties.color(AI_MATKEY_SHEEN_COLOR_FACTOR).value_or(vec3(0));
    if (sheen != vec3(0)) material.sheen = {vec3(std::min(maxComponent(sheen), 1.0F)), 0.5F};

    if (!isObjGlass(properties) || material.metallic > 0) return;
    // Some files mean a grey filter as the light that passes, and as many as the light that is stopped.
    const vec3 filter = min(properties.color(AI_MATKEY_COLOR_TRANSPARENT).value_or(vec3(1)), 1.0F);
    material.baseColor = vec4(filter == vec3(filter.r) ? vec3(1) : filter, 1);
    material.transmission = 1;
    material.volume = properties.number(AI_MATKEY_REFRACTI).value_or(1) > 1;
}

void applyFbxLayers(Material& material, const MaterialProperties& properties) {
    for (const FbxNames& names : fbxNames) applyNamedLayers(material, properties, names);
}

void thinOpenGlass(SceneGraph& graph) {
    // The area vectors of a closed surface cancel. The sum's w is the area.
    std::vector<vec4> sums(graph.materials.size(), vec4(0));
    for (const Part& part : graph.parts) {
        if (!graph.materials[part.object.material].volume) continue;
        const Mesh& mesh = part.geometry->mesh;
        for (const uvec3 corners : mesh.triangles) {
            const vec3 area =
                areaVector({mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]});
            sums[part.object.material] += vec4(area, length(area));
        }
    }
    for (size_t index = 0; index < sums.size(); ++index) {
        const vec4 sum = sums[index];
        const bool closed = length(vec3(sum)) < 0.1F * sum.w;
        const bool level = sum.y > std::hypot(sum.x, sum.z);
        graph.materials[index].volume = graph.materials[index].volume && (closed || level);
    }
}

}  // namespace rl
