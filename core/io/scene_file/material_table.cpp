#include "core/io/scene_file/material_table.hpp"

#include "core/io/model/texture_conversion.hpp"
#include "core/io/scene_file/fields.hpp"

namespace rl::scene_file {
namespace {

/// A material while a table is read into it. Most keys set a property directly. The members below hold the keys whose
/// effect depends on other keys, or on the model's own textures.
struct MaterialEdit : Material {
    TextureSet* textureSet = nullptr;
    std::optional<vec3> newColor;
    std::optional<float> newAlpha;
    std::optional<AlphaMode> newAlphaMode;
    std::optional<float> newRoughness;
    std::optional<float> newMetallic;
    std::optional<float> newSpecular;
    std::optional<vec3> newEmissive;
    float emissiveStrength = 1;
    vec2 textureRepeat{1};
    TextureRef colorTexture;
    TextureRef roughnessTexture;
    TextureRef metallicTexture;
    TextureRef emissiveTexture;
};

ValueType<std::filesystem::path> imageFile() {
    return checked(path(), [](const std::filesystem::path& file, const TomlValue& source) {
        std::error_code ignored;
        if (!is_regular_file(file, ignored)) source.fail(fmt::format("there is no file {}", file.string()));
    });
}

/// Puts an image in the material's slot, or in `pending` if it has to be combined with other keys first.
auto textureFor(Slot slot, TextureRef MaterialEdit::* pending = nullptr) {
    return [=](MaterialEdit& edit, const std::filesystem::path& file) {
        (pending != nullptr ? edit.*pending : edit.texture(slot)) = TextureRef{edit.textureSet->file(file, slot)};
    };
}

const Fields<MaterialEdit>& materialFields() {
    using Edit = MaterialEdit;
    constexpr double brightest = 1e6;
    static const Fields<Edit> fields{
        {"color", color(1), &Edit::newColor, "Base colour: linear [r, g, b], one number for grey, or sRGB as #rrggbb."},
        {"color_texture", imageFile(), textureFor(Slot::baseColor, &Edit::colorTexture)},
        {"roughness", fraction(), &Edit::newRoughness, "As in glTF."},
        {"roughness_texture", imageFile(), textureFor(Slot::metalRough, &Edit::roughnessTexture),
         "Its green channel is read."},
        {"metallic", fraction(), &Edit::newMetallic},
        {"metallic_texture", imageFile(), textureFor(Slot::metalRough, &Edit::metallicTexture),
         "Its blue channel is read."},
        {"ior", number(1, 1000), &Material::ior, "Sets what a non-metal reflects head-on: 4% at 1.5."},
        {"specular", fraction(), &Edit::newSpecular, "Scales a non-metal's reflection."},
        {"emissive", color(brightest), &Edit::newEmissive, "Radiance."},
        {"emissive_texture", imageFile(), textureFor(Slot::emissive, &Edit::emissiveTexture)},
        {"emissive_strength", number(0, brightest), &Edit::emissiveStrength},
        {"normal_texture", imageFile(), textureFor(Slot::normal), "Tangent space, with green up."},
        {"normal_scale", number(0, 100), &Material::normalScale},
        {"texture_repeat", oneOrTwo(-1e6, 1e6), &Edit::textureRepeat, "Tiles every texture."},
        {"alpha", fraction(), &Edit::newAlpha, "Below 1 blends."},
        {"alpha_mode", choice<AlphaMode>({"opaque", "mask", "blend"}), &Edit::newAlphaMode},
        {"transmission", fraction(), &Material::transmission, "Thin glass, without refraction."},
        {"unlit", boolean(), &Material::unlit},
        {"double_sided", boolean(), &Material::doubleSided},
    };
    return fields;
}

MaterialEdit readMaterialEdit(const TomlValue& table, TextureSet& textures, const Material& material) {
    MaterialEdit edit{material, &textures};
    readFields(materialFields(), table, edit);
    return edit;
}

void applyColor(MaterialEdit& edit) {
    TextureRef& slot = edit.texture(Slot::baseColor);
    if (edit.newColor || edit.colorTexture.image)
        edit.baseColor = vec4(edit.newColor.value_or(vec3(1)), edit.baseColor.a);
    if (edit.colorTexture.image) {
        slot = edit.colorTexture;
    } else if (edit.newColor && slot.image) {
        // The colour replaces the model's texture, but its alpha stays, so that a cut-out keeps its shape.
        const std::array<ChannelSource, 4> alphaOnly{{{}, {}, {}, {slot.image, 3}}};
        slot.image = edit.alphaMode == AlphaMode::opaque ? nullptr : packChannels(alphaOnly);
    }
    if (edit.newAlpha) {
        edit.baseColor.a = *edit.newAlpha;
        edit.alphaMode = edit.baseColor.a < 1 ? AlphaMode::blend : AlphaMode::opaque;
    }
    edit.alphaMode = edit.newAlphaMode.value_or(edit.alphaMode);
}

/// Roughness and metalness share one texture, so a change to either packs it again.
void applyMetalRough(MaterialEdit& edit) {
    TextureRef& slot = edit.texture(Slot::metalRough);
    std::array<ChannelSource, 4> channels{{{}, {slot.image, 1}, {slot.image, 2}, {}}};
    const auto apply = [&](std::optional<float> value, const TextureRef& texture, float& factor,
                           ChannelSource& channel) {
        if (!value && !texture.image) return false;
        factor = value.value_or(1);
        channel.image = texture.image;  // The glTF channel is right for a grey image too.
        if (texture.image) slot = texture;
        return true;
    };
    const bool roughnessChanged = apply(edit.newRoughness, edit.roughnessTexture, edit.roughness, channels[1]);
    const bool metallicChanged = apply(edit.newMetallic, edit.metallicTexture, edit.metallic, channels[2]);
    if (roughnessChanged || metallicChanged) {
        slot.image = channels[1].image || channels[2].image ? packChannels(channels) : nullptr;
    }
    // A matte Phong material has no specular lobe, so it needs one for the new roughness to be visible.
    edit.specular = edit.newSpecular.value_or(edit.specular == 0 && roughnessChanged ? 1 : edit.specular);
}

void applyEmission(MaterialEdit& edit) {
    if (edit.newEmissive || edit.emissiveTexture.image) {
        edit.emissive = edit.newEmissive.value_or(vec3(1));
        edit.texture(Slot::emissive) = edit.emissiveTexture;
    }
    edit.emissive *= edit.emissiveStrength;
}

}  // namespace

schema::Json materialSchema() { return schemaOf(materialFields()); }

void requestTextures(const TomlValue& table, TextureSet& textures) { readMaterialEdit(table, textures, {}); }

void applyMaterialTable(const TomlValue& table, TextureSet& textures, Material& material) {
    MaterialEdit edit = readMaterialEdit(table, textures, material);
    textures.decode();
    applyColor(edit);
    applyMetalRough(edit);
    applyEmission(edit);
    for (TextureRef& texture : edit.textures) {
        for (int column = 0; column < 3; ++column) texture.transform[column] *= edit.textureRepeat;
    }
    material = static_cast<const Material&>(edit);
}

}  // namespace rl::scene_file
