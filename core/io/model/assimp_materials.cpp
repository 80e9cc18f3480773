#include "core/io/model/assimp_materials.hpp"

#include <assimp/ObjMaterial.h>

#include <algorithm>

#include "core/io/model/assimp_layers.hpp"
#include "core/io/model/assimp_types.hpp"
#include "core/io/model/texture_conversion.hpp"
#include "core/io/model/texture_set.hpp"

namespace rl {
namespace {

/// The roughness whose GGX lobe is as wide as a Blinn-Phong one (Walter et al. 2007).
float roughnessOfExponent(float exponent) { return std::pow(2 / (std::max(exponent, 0.0F) + 2), 0.25F); }

/// Phong has no metals, so a mirror is known by its illumination model, or by a highlight far above its diffuse colour.
void applyPhong(Material& material, const MaterialProperties& properties, bool textured) {
    const float exponent = properties.number(AI_MATKEY_SHININESS).value_or(0);
    const vec3 highlight = min(properties.color(AI_MATKEY_COLOR_SPECULAR).value_or(vec3(0)), 1.0F);
    const vec3 mirrored = properties.color(AI_MATKEY_COLOR_REFLECTIVE).value_or(vec3(0)) *
                          properties.number(AI_MATKEY_REFLECTIVITY).value_or(0);
    const float illum = properties.number(AI_MATKEY_OBJ_ILLUM).value_or(2);
    const bool glass = isObjGlass(properties);
    const bool traced = illum == 3 || illum == 5 || illum == 8;
    const float diffuse = maxComponent(material.baseColor);
    const float gloss = maxComponent(highlight);

    material.roughness = (glass || traced) && exponent >= 100 ? 0 : roughnessOfExponent(exponent);
    if (glass) return;
    if (!textured && ((traced && gloss > diffuse) || (gloss > 0.6F && gloss > 4 * diffuse && exponent > 0))) {
        material.baseColor = vec4(min(highlight + vec3(material.baseColor), 1.0F), material.baseColor.a);
        material.metallic = 1;
    } else if (maxComponent(mirrored) > std::max(diffuse, 0.5F) && !textured) {
        material.baseColor = vec4(min(mirrored, 1.0F), material.baseColor.a);
        material.metallic = 1;
        material.roughness = 0;
    } else if (traced && gloss > 0) {
        const float amplitude = std::sqrt(std::min(gloss, 0.9F));  // Ks is the reflectance head-on.
        material.ior = (1 + amplitude) / (1 - amplitude);
    } else if (gloss == 0) {
        material.roughness = 1;
        material.specular = 0;
    }
}

void applyFactors(Material& material, const MaterialProperties& properties, const MaterialSource& source) {
    const std::string& format = source.format;
    const bool textured = material.texture(Slot::baseColor).image != nullptr;
    // A texture replaces the colour, which exporters leave at black, grey or anything else.
    const vec3 color =
        properties.color(AI_MATKEY_BASE_COLOR).value_or(properties.color(AI_MATKEY_COLOR_DIFFUSE).value_or(vec3(0.6F)));
    const float opacity = std::clamp(properties.number(AI_MATKEY_OPACITY).value_or(1), 0.0F, 1.0F);
    // Exporters disagree on whether Collada's value is opacity or transparency, so an invisible surface counts as
    // opaque.
    material.baseColor = vec4(textured ? vec3(1) : min(color, 1.0F), opacity == 0 && format != "OBJ" ? 1 : opacity);
    material.emissive = properties.color(AI_MATKEY_COLOR_EMISSIVE).value_or(vec3(0));
    if (material.texture(Slot::emissive).image && material.emissive == vec3(0)) material.emissive = vec3(1);
    if (const float ior = properties.number(AI_MATKEY_REFRACTI).value_or(1); ior > 1) material.ior = ior;

    const bool blenderFbx = format == "FBX" && source.fromBlender;  // It writes metalness as reflectivity.
    const auto metallic =
        blenderFbx ? properties.number(AI_MATKEY_REFLECTIVITY) : properties.number(AI_MATKEY_METALLIC_FACTOR);
    const auto roughness = properties.number(AI_MATKEY_ROUGHNESS_FACTOR);
    // For FBX, assimp makes a roughness up from the exponent, by a formula that is right only for Blender.
    if (metallic || (roughness && format != "FBX")) {
        material.metallic = std::clamp(metallic.value_or(0), 0.0F, 1.0F);
        const float exponent = properties.number(AI_MATKEY_SHININESS).value_or(0);
        material.roughness = std::clamp(roughness.value_or(roughnessOfExponent(exponent)), 0.0F, 1.0F);
    } else {
        applyPhong(material, properties, textured);
    }
    format == "FBX" ? applyFbxLayers(material, properties) : applyObjLayers(material, properties);
    if (material.baseColor.a < 1) material.alphaMode = AlphaMode::blend;
    material.doubleSided = true;  // These formats promise nothing about winding.
}

/// Textures that have no slot of their own. Once they are decoded, they are merged into other slots.
struct LooseTextures {
    TextureRef roughness;
    TextureRef metallic;
    TextureRef opacity;
};

void packTextures(Material& material, const LooseTextures& loose) {
    if (loose.roughness.image || loose.metallic.image) {
        TextureRef& packed = material.texture(Slot::metalRough) =
            loose.roughness.image ? loose.roughness : loose.metallic;
        packed.image = packChannels({{{}, {loose.roughness.image}, {loose.metallic.image}, {}}});
        if (loose.roughness.image) material.roughness = 1;
        if (loose.metallic.image) material.metallic = 1;
    }
    TextureRef& base = material.texture(Slot::baseColor);
    if (const auto& opacity = loose.opacity.image; opacity && opacity != base.image) {
        const auto color = base.image;
        if (!color) base = loose.opacity;
        const int channel = coverageOf(*opacity, 3) == AlphaCoverage::opaque ? 0 : 3;
        base.image = packChannels({{{color, 0}, {color, 1}, {color, 2}, {opacity, channel}}});
    }
    if (!base.image || material.alphaMode == AlphaMode::blend) return;
    const AlphaCoverage coverage = coverageOf(*base.image, 3);
    if (coverage == AlphaCoverage::cutOut) material.alphaMode = AlphaMode::mask;
    // Unless the file calls it opacity, a smooth alpha channel may be gloss or anything else.
    if (coverage == AlphaCoverage::translucent && loose.opacity.image) material.alphaMode = AlphaMode::blend;
}

/// For coordinates from the top left, given a transform of those from the bottom left.
glm::mat3x2 flippedTransform(vec2 scale, vec2 offset) {
    return {scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y};
}

class TextureReader {
public:
    TextureReader(const MaterialSource& source, LoadRecord& record)
        : source_(source), record_(record), textures_(record) {}

    LooseTextures read(const aiMaterial& from, Material& material) {
        const auto first = [&](Slot slot, std::initializer_list<aiTextureType> types) {
            for (const aiTextureType type : types) {
                if (from.GetTextureCount(type) > 0) return reference(from, type, slot, material);
            }
            return TextureRef{};
        };
        material.texture(Slot::baseColor) = first(Slot::baseColor, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        material.texture(Slot::emissive) =
            first(Slot::emissive, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        material.texture(Slot::occlusion) = first(Slot::occlusion, {aiTextureType_AMBIENT_OCCLUSION});
        material.texture(Slot::normal) =
            first(Slot::normal, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        if (from.GetTextureCount(aiTextureType_SPECULAR) + from.GetTextureCount(aiTextureType_SHININESS) > 0) {
            record_.note("Phong specular and exponent maps are left out");
        }
        return {first(Slot::metalRough, {aiTextureType_DIFFUSE_ROUGHNESS}),
                first(Slot::metalRough, {aiTextureType_METALNESS}), first(Slot::baseColor, {aiTextureType_OPACITY})};
    }

    void decode() { textures_.decode(); }

private:
    TextureRef reference(const aiMaterial& from, aiTextureType type, Slot slot, Material& material) {
        aiString path;
        unsigned uvSet = 0;
        std::array<aiTextureMapMode, 3> modes{};
        from.GetTexture(type, 0, &path, nullptr, &uvSet, nullptr, nullptr, modes.data());
        if (path.length == 0) return {};
        if (const auto found = source_.maps.find(fromAssimp(path)); found != source_.maps.end()) {
            const MtlMap& map = found->second;
            if (slot == Slot::normal) material.normalScale = map.bumpScale;
            const Wrap wrap = map.clamp ? Wrap::clamp : Wrap::repeat;
            return {textures_.referenced(map.folder, map.file, slot),
                    0,
                    flippedTransform(map.scale, map.offset),
                    {wrap, wrap}};
        }
        aiUVTransform transform;
        from.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        if (transform.mRotation != 0) record_.note("the rotation of {} textures is left out", source_.format);
        const auto wrap = [](aiTextureMapMode mode) {
            if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
            return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
        };
        return {image(path, slot),
                uvSet == 1 ? 1 : 0,
                flippedTransform({transform.mScaling.x, transform.mScaling.y},
                                 {transform.mTranslation.x, transform.mTranslation.y}),
                {wrap(modes[0]), wrap(modes[1])}};
    }

    TextureSet::Handle image(const aiString& path, Slot slot) {
        const aiTexture* embedded = source_.scene.GetEmbeddedTexture(path.C_Str());
        if (embedded == nullptr) return textures_.referenced(source_.folder, fromAssimp(path), slot);
        if (embedded->mHeight == 0) {  // Still encoded, and `mWidth` counts bytes.
            const std::span bytes(reinterpret_cast<const std::byte*>(embedded->pcData), embedded->mWidth);
            return textures_.embedded(bytes, fromAssimp(path), slot);
        }
        auto decoded =
            std::make_shared<Image8>(static_cast<int>(embedded->mWidth), static_cast<int>(embedded->mHeight), 4);
        uint8_t* to = decoded->values.data();
        for (const aiTexel& texel : std::span(embedded->pcData, decoded->values.size() / 4)) {
            to = std::ranges::copy(std::array{texel.r, texel.g, texel.b, texel.a}, to).out;
        }
        return decoded;
    }

    const MaterialSource& source_;
    LoadRecord& record_;
    TextureSet textures_;
};

void convertHeightMaps(std::vector<Material>& materials, LoadRecord& record) {
    std::map<TextureSet::Handle, TextureSet::Handle> normalMaps;
    for (Material& material : materials) {
        TextureSet::Handle& image = material.texture(Slot::normal).image;
        if (!image) continue;
        TextureSet::Handle& normals = normalMaps[image];
        if (!normals) normals = isHeightMap(*image) ? normalsFromHeights(*image) : image;
        if (normals != image) record.note("the depth of bump maps is approximate");
        image = normals;
    }
}

/// Where a file has vertex colours but no material, the default material's grey would darken them.
void whitenColoredMaterials(SceneGraph& graph) {
    for (const Part& part : graph.parts) {
        Material& material = graph.materials[part.object.material];
        const bool isDefault = material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME;
        if (isDefault && !part.geometry->mesh.colors.empty()) material.baseColor = vec4(1);
    }
}

}  // namespace

void convertMaterials(const MaterialSource& source, AssimpGraph& converted, LoadRecord& record) {
    std::vector<Material>& materials = converted.graph.materials;
    TextureReader textures(source, record);
    std::vector<LooseTextures> loose;
    for (size_t index = 0; index < materials.size(); ++index) {
        const aiMaterial& from = *source.scene.mMaterials[converted.materialSources[index]];
        loose.push_back(textures.read(from, materials[index]));
        applyFactors(materials[index], MaterialProperties(from), source);
        // These have no materials, and assimp's stand-in is pure white.
        if (source.format == "STL" || (source.format == "PLY" && !materials[index].texture(Slot::baseColor).image)) {
            materials[index] = {
                .name = AI_DEFAULT_MATERIAL_NAME, .baseColor = {0.6F, 0.6F, 0.6F, 1}, .doubleSided = true};
        }
    }
    textures.decode();
    for (size_t index = 0; index < materials.size(); ++index) packTextures(materials[index], loose[index]);
    convertHeightMaps(materials, record);
    whitenColoredMaterials(converted.graph);
    if (source.format == "OBJ") thinOpenGlass(converted.graph);
}

}  // namespace rl
