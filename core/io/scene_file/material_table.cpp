#include "core/io/scene_file/material_table.hpp"

#include <set>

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
    std::set<Slot> givenFactors;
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

/// A factor replaces the model's texture. `place` finds it in a material.
template <class Place>
auto factorFor(Slot slot, Place place) {
    return [=](MaterialEdit& edit, auto value) {
        place(edit) = value;
        edit.texture(slot) = {};
        edit.givenFactors.insert(slot);
    };
}

/// Adds a key for a factor, and one for its texture. That is scaled only by a factor in the same table.
template <class T, class Place>
void addTextured(Fields<MaterialEdit>& fields, std::array<const char*, 2> names, const ValueType<T>& type, Slot slot,
                 Place place, std::array<const char*, 2> helps) {
    const auto setTexture = [=](MaterialEdit& edit, const std::filesystem::path& file) {
        textureFor(slot)(edit, file);
        if (!edit.givenFactors.contains(slot)) place(edit) = T(1);
    };
    fields.push_back({names[0], type, factorFor(slot, place), helps[0]});
    fields.push_back({names[1], imageFile(), setTexture, helps[1]});
}

/// A member of one of a material's layers.
template <class Layer, class T>
auto in(Layer Material::* layer, T Layer::* member) {
    return [=](Material& material) -> T& { return material.*layer.*member; };
}

template <class Place>
auto setterOf(Place place) {
    return [=](MaterialEdit& edit, auto value) { place(edit) = value; };
}

void addTransmission(Fields<MaterialEdit>& fields) {
    using Edit = MaterialEdit;
    addTextured(fields, {"transmission", "transmission_texture"}, fraction(), Slot::transmission,
                [](Material& material) -> float& { return material.transmission; },
                {"The share of a non-metal that is glass, tinted by the base colour.", "Its red channel is read."});
    const auto setVolume = [](Edit& edit, bool volume) {
        edit.volume = volume;
        if (volume && edit.transmission == 0 && !edit.givenFactors.contains(Slot::transmission)) edit.transmission = 1;
    };
    const auto setAttenuation = [=](Edit& edit, vec3 color) {
        setVolume(edit, true);
        edit.attenuation = {color, edit.attenuation.distance < infinity ? edit.attenuation.distance : 1};
    };
    fields.append_range(Fields<Edit>{
        {"attenuation_color", color(1), setAttenuation, "What white light turns to inside it. It implies a volume."},
        {"attenuation_distance", extent(), setterOf(in(&Material::attenuation, &Attenuation::distance)),
         "How far the light goes to take that colour; 1 by default."},
        {"volume", boolean(), setVolume,
         "The surface bounds a solid or a liquid, which refracts. It implies transmission."},
        {"ripples", fraction(), setterOf(in(&Material::ripples, &Ripples::slope)),
         "The typical slope of moving waves on faces that look up."},
        {"ripple_length", extent(), setterOf(in(&Material::ripples, &Ripples::length)), "Of the longest wave."},
        {"ripple_speed", number(0, 1000), setterOf(in(&Material::ripples, &Ripples::speed)),
         "1 is that of deep water, in a scene in metres."},
    });
}

void addLayers(Fields<MaterialEdit>& fields) {
    addTextured(fields, {"clearcoat", "clearcoat_texture"}, fraction(), Slot::clearcoat,
                in(&Material::clearcoat, &Clearcoat::weight),
                {"A lacquer over the material, with a reflection of its own.", "Its red channel is read."});
    addTextured(fields, {"clearcoat_roughness", "clearcoat_roughness_texture"}, fraction(), Slot::clearcoatRoughness,
                in(&Material::clearcoat, &Clearcoat::roughness), {"", "Its green channel is read."});
    addTextured(fields, {"sheen_color", "sheen_color_texture"}, color(1), Slot::sheenColor,
                in(&Material::sheen, &Sheen::color), {"The glow of cloth at grazing angles.", ""});
    addTextured(fields, {"sheen_roughness", "sheen_roughness_texture"}, fraction(), Slot::sheenRoughness,
                in(&Material::sheen, &Sheen::roughness), {"", "Its alpha is read."});
    addTextured(fields, {"anisotropy", "anisotropy_texture"}, fraction(), Slot::anisotropy,
                in(&Material::anisotropy, &Anisotropy::strength),
                {"Stretches reflections along the texture's u axis.",
                 "Red and green give the direction, and blue the strength."});
    addTextured(fields, {"iridescence", "iridescence_texture"}, fraction(), Slot::iridescence,
                in(&Material::iridescence, &Iridescence::weight),
                {"A thin film that colours reflections.", "Its red channel is read."});
    fields.append_range(Fields<MaterialEdit>{
        {"clearcoat_normal_texture", imageFile(), textureFor(Slot::clearcoatNormal)},
        {"clearcoat_normal_scale", number(0, 100), setterOf(in(&Material::clearcoat, &Clearcoat::normalScale))},
        {"anisotropy_rotation", angle(-360, 360), setterOf(in(&Material::anisotropy, &Anisotropy::rotation)),
         "In degrees, counter-clockwise."},
        {"iridescence_ior", number(1, 5), setterOf(in(&Material::iridescence, &Iridescence::ior))},
        {"iridescence_thickness", oneOrTwo(0, 1e4), setterOf(in(&Material::iridescence, &Iridescence::thickness)),
         "In nanometres: one, or those where its texture is black and white."},
        {"iridescence_thickness_texture", imageFile(), textureFor(Slot::iridescenceThickness),
         "Its green channel is read."},
    });
}

Fields<MaterialEdit> makeMaterialFields() {
    using Edit = MaterialEdit;
    constexpr double brightest = 1e6;
    Fields<Edit> fields{
        {"color", color(1), &Edit::newColor, "Base colour: linear [r, g, b], one number for grey, or sRGB as #rrggbb."},
        {"color_texture", imageFile(), textureFor(Slot::baseColor, &Edit::colorTexture)},
        {"roughness", fraction(), &Edit::newRoughness, "As in glTF."},
        {"roughness_texture", imageFile(), textureFor(Slot::metalRough, &Edit::roughnessTexture),
         "Its green channel is read."},
        {"metallic", fraction(), &Edit::newMetallic},
        {"metallic_texture", imageFile(), textureFor(Slot::metalRough, &Edit::metallicTexture),
         "Its blue channel is read."},
        {"ior", number(1, 1000), &Material::ior,
         "Sets what a non-metal reflects head-on, 4% at 1.5, and how a volume refracts."},
        {"specular", fraction(), &Edit::newSpecular, "Scales a non-metal's reflection."},
        {"emissive", color(brightest), &Edit::newEmissive, "Radiance."},
        {"emissive_texture", imageFile(), textureFor(Slot::emissive, &Edit::emissiveTexture)},
        {"emissive_strength", number(0, brightest), &Edit::emissiveStrength},
        {"normal_texture", imageFile(), textureFor(Slot::normal), "Tangent space, with green up."},
        {"normal_scale", number(0, 100), &Material::normalScale},
        {"texture_repeat", oneOrTwo(-1e6, 1e6), &Edit::textureRepeat, "Tiles every texture."},
        {"alpha", fraction(), &Edit::newAlpha, "Below 1 blends."},
        {"alpha_mode", choice<AlphaMode>({"opaque", "mask", "blend"}), &Edit::newAlphaMode},
        {"unlit", boolean(), &Material::unlit},
        {"double_sided", boolean(), &Material::doubleSided},
    };
    addTransmission(fields);
    addLayers(fields);
    return fields;
}

const Fields<MaterialEdit>& materialFields() {
    static const Fields<MaterialEdit> fields = makeMaterialFields();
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
