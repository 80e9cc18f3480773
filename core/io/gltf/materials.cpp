#include "core/io/gltf/materials.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/io/model/texture_conversion.hpp"
#include "core/io/model/texture_set.hpp"

namespace rl::gltf {
namespace {

constexpr float perfectReflectorIor = 1000;  // With it, the specular colour is the reflectance head-on.

float fraction(const Json& object, const char* key, float fallback) {
    return std::clamp(number(object, key, fallback), 0.0F, 1.0F);
}

Wrap wrapOf(const Json& sampler, const char* key) {
    const size_t mode = whole(sampler, key, 0);
    if (mode == 33071) return Wrap::clamp;
    return mode == 33648 ? Wrap::mirror : Wrap::repeat;
}

glm::mat3x2 uvTransform(const Json& transform) {
    const vec2 scale = vector(transform, "scale", vec2(1));
    const float angle = number(transform, "rotation", 0);
    return {scale.x * vec2(std::cos(angle), -std::sin(angle)), scale.y * vec2(std::sin(angle), std::cos(angle)),
            vector(transform, "offset", vec2(0))};
}

class MaterialReader {
public:
    MaterialReader(Document& document, LoadRecord& record) : document_(document), record_(record), textures_(record) {}

    void read(const Json& source, Material& material) {
        const Json& pbr = member(source, "pbrMetallicRoughness");
        const Json& glossy = extension(source, "KHR_materials_pbrSpecularGlossiness");
        glossy.is_null() ? readMetalRough(source, pbr, material) : readSpecularGlossiness(glossy, material);

        material.emissive =
            max(vector(source, "emissiveFactor", vec3(0)), 0.0F) *
            std::max(number(extension(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1), 0.0F);
        material.normalScale = number(member(source, "normalTexture"), "scale", 1);
        material.occlusionStrength = fraction(member(source, "occlusionTexture"), "strength", 1);
        readTexture(source, "emissiveTexture", Slot::emissive, material);
        readTexture(source, "normalTexture", Slot::normal, material);
        readTexture(source, "occlusionTexture", Slot::occlusion, material);

        constexpr std::array<std::string_view, 3> alphaModes{"OPAQUE", "MASK", "BLEND"};
        material.alphaMode =
            static_cast<AlphaMode>(choose("alphaMode", text(source, "alphaMode", "OPAQUE"), alphaModes));
        material.alphaCutoff = number(source, "alphaCutoff", 0.5F);
        material.doubleSided = member(source, "doubleSided") == true;
        material.unlit = !extension(source, "KHR_materials_unlit").is_null();
    }

    /// It holds pointers to the materials, so they must not have been moved since they were read.
    void finish() {
        textures_.decode();
        for (Material* material : glossMapped_) {
            TextureRef& texture = material->texture(Slot::metalRough) = material->texture(Slot::specularColor);
            const float glossiness = 1 - std::exchange(material->roughness, 1);
            texture.image = packChannels({{{}, {texture.image, 3, -glossiness, 1}, {}, {}}});
        }
    }

private:
    void readMetalRough(const Json& source, const Json& pbr, Material& material) {
        material.baseColor = clamp(vector(pbr, "baseColorFactor", vec4(1)), 0.0F, 1.0F);
        material.metallic = fraction(pbr, "metallicFactor", 1);
        material.roughness = fraction(pbr, "roughnessFactor", 1);
        readTexture(pbr, "baseColorTexture", Slot::baseColor, material);
        readTexture(pbr, "metallicRoughnessTexture", Slot::metalRough, material);

        const float ior = number(extension(source, "KHR_materials_ior"), "ior", 1.5F);
        material.ior = ior == 0 ? perfectReflectorIor : std::clamp(ior, 1.0F, perfectReflectorIor);

        const Json& specular = extension(source, "KHR_materials_specular");
        material.specular = fraction(specular, "specularFactor", 1);
        material.specularColor = max(vector(specular, "specularColorFactor", vec3(1)), 0.0F);
        readTexture(specular, "specularTexture", Slot::specular, material);
        readTexture(specular, "specularColorTexture", Slot::specularColor, material);

        const Json& transmission = extension(source, "KHR_materials_transmission");
        material.transmission = fraction(transmission, "transmissionFactor", 0);
        readTexture(transmission, "transmissionTexture", Slot::transmission, material);
        readVolume(extension(source, "KHR_materials_volume"), material);
        readClearcoat(extension(source, "KHR_materials_clearcoat"), material);
        readSheen(extension(source, "KHR_materials_sheen"), material);
        readAnisotropy(extension(source, "KHR_materials_anisotropy"), material);
        readIridescence(extension(source, "KHR_materials_iridescence"), material);
    }

    /// The thickness only tells a volume from a sheet, since rays find the real one.
    static void readVolume(const Json& volume, Material& material) {
        material.volume = number(volume, "thicknessFactor", 0) > 0;
        material.attenuation.color = clamp(vector(volume, "attenuationColor", vec3(1)), 0.0F, 1.0F);
        if (const float distance = number(volume, "attenuationDistance", 0); distance > 0)
            material.attenuation.distance = distance;
    }

    void readClearcoat(const Json& coat, Material& material) {
        material.clearcoat = {.weight = fraction(coat, "clearcoatFactor", 0),
                              .roughness = fraction(coat, "clearcoatRoughnessFactor", 0),
                              .normalScale = number(member(coat, "clearcoatNormalTexture"), "scale", 1)};
        if (material.clearcoat.weight == 0) return;
        readTexture(coat, "clearcoatTexture", Slot::clearcoat, material);
        readTexture(coat, "clearcoatRoughnessTexture", Slot::clearcoatRoughness, material);
        readTexture(coat, "clearcoatNormalTexture", Slot::clearcoatNormal, material);
    }

    void readSheen(const Json& sheen, Material& material) {
        material.sheen = {.color = clamp(vector(sheen, "sheenColorFactor", vec3(0)), 0.0F, 1.0F),
                          .roughness = fraction(sheen, "sheenRoughnessFactor", 0)};
        readTexture(sheen, "sheenColorTexture", Slot::sheenColor, material);
        readTexture(sheen, "sheenRoughnessTexture", Slot::sheenRoughness, material);
    }

    void readAnisotropy(const Json& anisotropy, Material& material) {
        material.anisotropy = {.strength = fraction(anisotropy, "anisotropyStrength", 0),
                               .rotation = number(anisotropy, "anisotropyRotation", 0)};
        readTexture(anisotropy, "anisotropyTexture", Slot::anisotropy, material);
    }

    void readIridescence(const Json& film, Material& material) {
        const vec2 thickness(number(film, "iridescenceThicknessMinimum", 100),
                             number(film, "iridescenceThicknessMaximum", 400));
        material.iridescence = {.weight = fraction(film, "iridescenceFactor", 0),
                                .ior = std::max(number(film, "iridescenceIor", 1.3F), 1.0F),
                                .thickness = max(thickness, 0.0F)};
        readTexture(film, "iridescenceTexture", Slot::iridescence, material);
        readTexture(film, "iridescenceThicknessTexture", Slot::iridescenceThickness, material);
    }

    void readSpecularGlossiness(const Json& glossy, Material& material) {
        material.baseColor = clamp(vector(glossy, "diffuseFactor", vec4(1)), 0.0F, 1.0F);
        material.specularColor = clamp(vector(glossy, "specularFactor", vec3(1)), 0.0F, 1.0F);
        material.roughness = 1 - fraction(glossy, "glossinessFactor", 1);
        material.ior = perfectReflectorIor;
        readTexture(glossy, "diffuseTexture", Slot::baseColor, material);
        readTexture(glossy, "specularGlossinessTexture", Slot::specularColor, material);
        if (material.texture(Slot::specularColor).image) glossMapped_.push_back(&material);
    }

    void readTexture(const Json& owner, const char* key, Slot slot, Material& material) {
        const Json& reference = member(owner, key);
        if (reference.is_null()) return;
        const Json& texture = document_.item("textures", whole(reference, "index", {}));
        const Json& sampler = texture.contains("sampler") ? document_.item("samplers", whole(texture, "sampler", {}))
                                                          : member(texture, "sampler");
        const Json& transform = extension(reference, "KHR_texture_transform");
        const size_t uvSet = whole(transform, "texCoord", whole(reference, "texCoord", 0));
        if (uvSet > 1) return record_.note("textures on a third or later set of coordinates are left out");
        material.texture(slot) = {.image = image(texture, slot),
                                  .uvSet = static_cast<int>(uvSet),
                                  .transform = uvTransform(transform),
                                  .wrap = {wrapOf(sampler, "wrapS"), wrapOf(sampler, "wrapT")},
                                  .nearest = whole(sampler, "magFilter", 0) == 9728};
    }

    TextureSet::Handle image(const Json& texture, Slot slot) {
        const Json& owner = texture.contains("source") ? texture : extension(texture, "EXT_texture_webp");
        if (!owner.contains("source")) {
            record_.addMissingTexture(text(texture, "name", "with no image in a readable format"));
            return nullptr;
        }
        const size_t index = whole(owner, "source", {});
        const Json& image = document_.item("images", index);
        const std::string name = fmt::format("images[{}]", index);
        if (image.contains("bufferView"))
            return textures_.embedded(document_.view(whole(image, "bufferView", {})), name, slot);
        if (!inlineImages_.contains(index)) inlineImages_[index] = document_.dataUri(text(image, "uri"));
        if (const auto bytes = inlineImages_[index]) return textures_.embedded(*bytes, name, slot);
        return textures_.referenced(document_.folder(), text(image, "uri"), slot);
    }

    Document& document_;
    LoadRecord& record_;
    TextureSet textures_;
    std::map<size_t, std::optional<Bytes>> inlineImages_;
    std::vector<Material*> glossMapped_;
};

}  // namespace

void readMaterials(Document& document, std::vector<Material>& materials, LoadRecord& record) {
    MaterialReader reader(document, record);
    for (Material& material : materials) {
        const auto index = parseNumber(material.name);
        if (!index) {
            material = {.name = "default", .metallic = 1, .roughness = 1};
            continue;
        }
        const Json& source = document.item("materials", static_cast<size_t>(*index));
        material.name = text(source, "name", "material " + material.name);
        reader.read(source, material);
    }
    reader.finish();
}

}  // namespace rl::gltf
