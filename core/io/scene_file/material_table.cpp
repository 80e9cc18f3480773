#include "core/io/scene_file/material_table.hpp"

#include <algorithm>
#include <charconv>

#include "core/image/color.hpp"
#include "core/io/model/texture_conversion.hpp"
#include "core/io/scene_file/placement.hpp"

namespace rl {
namespace {

constexpr float brightest = 1e6F;

TextureRef tableTexture(const TomlValue& table, const char* key, Slot slot, TextureSet& textures) {
    const auto file = table.find(key);
    if (!file) return {};
    std::error_code ignored;
    if (!is_regular_file(file->path(), ignored)) file->fail(fmt::format("there is no file {}", file->path().string()));
    return {textures.file(file->path(), slot)};
}

struct TableTextures {
    TextureRef color;
    TextureRef roughness;
    TextureRef metallic;
    TextureRef normal;
    TextureRef emissive;
};

TableTextures tableTextures(const TomlValue& table, TextureSet& textures) {
    return {tableTexture(table, "color_texture", Slot::baseColor, textures),
            tableTexture(table, "roughness_texture", Slot::metalRough, textures),
            tableTexture(table, "metallic_texture", Slot::metalRough, textures),
            tableTexture(table, "normal_texture", Slot::normal, textures),
            tableTexture(table, "emissive_texture", Slot::emissive, textures)};
}

void applyColor(const TomlValue& table, const TextureRef& texture, Material& material) {
    const auto color = table.find("color");
    TextureRef& slot = material.texture(Slot::baseColor);
    if (color || texture.image) material.baseColor = vec4(color ? readColor(*color, 1) : vec3(1), material.baseColor.a);
    if (texture.image) {
        slot = texture;
    } else if (color && slot.image) {
        // A cut-out keeps its shape.
        slot.image = material.alphaMode == AlphaMode::opaque ? nullptr : packChannels({{{}, {}, {}, {slot.image, 3}}});
    }
    if (const auto alpha = table.find("alpha")) {
        material.baseColor.a = alpha->number(0, 1);
        material.alphaMode = material.baseColor.a < 1 ? AlphaMode::blend : AlphaMode::opaque;
    }
    if (const auto mode = table.find("alpha_mode")) {
        material.alphaMode = static_cast<AlphaMode>(mode->choice({"opaque", "mask", "blend"}));
    }
}

/// The two share one texture, so each change packs it again.
void applyMetalRough(const TomlValue& table, const TableTextures& given, Material& material) {
    TextureRef& slot = material.texture(Slot::metalRough);
    std::array<ChannelSource, 4> channels{{{}, {slot.image, 1}, {slot.image, 2}, {}}};
    bool changed = false;
    const auto apply = [&](const char* key, const TextureRef& texture, float& factor, ChannelSource& channel) {
        const auto value = table.find(key);
        if (!value && !texture.image) return;
        factor = value ? value->number(0, 1) : 1;
        channel.image = texture.image;  // Grey, or packed as in glTF: the channel is right for both.
        if (texture.image) slot = texture;
        changed = true;
    };
    apply("roughness", given.roughness, material.roughness, channels[1]);
    apply("metallic", given.metallic, material.metallic, channels[2]);
    // A matte Phong material has no lobe at all, which a new roughness would not show.
    if (material.specular == 0 && (table.find("roughness") || given.roughness.image)) material.specular = 1;
    if (changed) slot.image = channels[1].image || channels[2].image ? packChannels(channels) : nullptr;
}

void applyEmission(const TomlValue& table, const TextureRef& texture, Material& material) {
    if (const auto color = table.find("emissive"); color || texture.image) {
        material.emissive = color ? readColor(*color, brightest) : vec3(1);
        material.texture(Slot::emissive) = texture;
    }
    if (const auto strength = table.find("emissive_strength")) material.emissive *= strength->number(0, brightest);
}

}  // namespace

vec3 readColor(const TomlValue& value, float max) {
    if (!value.isText()) return readTriple(value, 0, max);
    const std::string text = value.text();
    const char* end = text.data() + text.size();
    unsigned rgb = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) {
        value.fail(fmt::format("'{}' is not a colour. Write \"#rrggbb\", [r, g, b] or one number.", text));
    }
    const auto linear = srgbTable<uint8_t>();
    return {linear[rgb >> 16U], linear[rgb >> 8U & 255U], linear[rgb & 255U]};
}

void requestTextures(const TomlValue& table, TextureSet& textures) { tableTextures(table, textures); }

void applyMaterialTable(const TomlValue& table, TextureSet& textures, Material& material) {
    const TableTextures given = tableTextures(table, textures);
    textures.decode();
    applyColor(table, given.color, material);
    applyMetalRough(table, given, material);
    applyEmission(table, given.emissive, material);
    if (given.normal.image) material.texture(Slot::normal) = given.normal;
    if (const auto value = table.find("normal_scale")) material.normalScale = value->number(0, 100);
    if (const auto value = table.find("ior")) material.ior = value->number(1, 1000);
    if (const auto value = table.find("specular")) material.specular = value->number(0, 1);
    if (const auto value = table.find("transmission")) material.transmission = value->number(0, 1);
    if (const auto value = table.find("unlit")) material.unlit = value->boolean();
    if (const auto value = table.find("double_sided")) material.doubleSided = value->boolean();
    if (const auto value = table.find("texture_repeat")) {
        const vec2 repeat = value->isNumber() ? vec2(value->number(-1e6F, 1e6F)) : value->vector<2>(-1e6F, 1e6F);
        for (TextureRef& texture : material.textures) {
            for (int column = 0; column < 3; ++column) texture.transform[column] *= repeat;
        }
    }
}

}  // namespace rl
