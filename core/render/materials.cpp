#include "core/render/materials.hpp"

#include <algorithm>

#include "core/image/color.hpp"

namespace rl {
namespace {

bool isSrgb(size_t slot) {
    const auto is = [&](Slot other) { return slot == static_cast<size_t>(other); };
    return is(Slot::baseColor) || is(Slot::emissive) || is(Slot::specularColor);
}

GLint glWrap(Wrap wrap) {
    return wrap == Wrap::repeat ? GL_REPEAT : wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

Image16 decodeSrgb(const Image8& image) {
    std::array<uint16_t, 256> linear{};
    std::ranges::transform(srgbTable<uint8_t>(), linear.begin(), [](float value) { return static_cast<uint16_t>(std::lround(65535 * value)); });
    Image16 decoded(image.width, image.height, 4);
    for (size_t i = 0; i < image.values.size(); ++i) {
        decoded.values[i] = i % 4 == 3 ? static_cast<uint16_t>(257 * image.values[i]) : linear[image.values[i]];
    }
    return decoded;
}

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

Materials::Entry describeMaterial(const Material& material) {
    const Image8* metalRough = material.texture(Slot::metalRough).image.get();
    const vec2 roughness = material.roughness * greenRange(metalRough);
    Materials::Entry entry{.features = {.lit = !material.unlit,
                                        .diffuse = !material.unlit && (material.metallic < 1 || metalRough != nullptr),
                                        .rough = !material.unlit && roughness.y > smoothRoughness,
                                        .masked = material.alphaMode == AlphaMode::mask,
                                        .blended = material.blended()},
                           .minRoughness = roughness.x,
                           .maxRoughness = roughness.y};

    const float amplitude = (material.ior - 1) / (material.ior + 1);
    const float normalScale = material.texture(Slot::normal).image ? material.normalScale : 0;
    entry.rows = {material.baseColor,
                  vec4(material.emissive, material.alphaMode == AlphaMode::mask ? material.alphaCutoff : 0),
                  vec4(material.metallic, material.roughness, normalScale, material.occlusionStrength),
                  vec4(amplitude * amplitude * material.specularColor, material.specular),
                  vec4(material.transmission, material.unlit, material.alphaMode == AlphaMode::blend, 0)};
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureRef& texture = material.textures[slot];
        if (texture.image) entry.features.slots |= 1U << slot;
        const glm::mat2x3 uvRows = transpose(texture.transform);
        entry.rows[5 + 2 * slot] = vec4(uvRows[0], texture.uvSet);
        entry.rows[6 + 2 * slot] = vec4(uvRows[1], texture.nearest);
    }
    return entry;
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

Materials::Materials(const Scene& scene, const DeviceInfo& device) {
    for (const Material& material : scene.materials) entries_.push_back(describeMaterial(material));
    for (const Object& object : scene.objects) {
        Entry& entry = entries_.at(object.material);
        entry.features.vertexColors |= !object.mesh->colors.empty();
        allFeatures_ |= entry.features;
        if (entry.features.rough) maxRoughness_ = std::max(maxRoughness_, entry.maxRoughness);
        // llvmpipe decodes sRGB by a cubic that is up to 2% off, which a reference would show.
        uploadTextures(scene.materials[object.material], !device.software);
    }
}

void Materials::uploadTextures(const Material& material, bool exactSrgb) {
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureKey key = keyOf(material.textures[slot], slot);
        if (key.first == nullptr || textures_.contains(key)) continue;
        const auto& [image, srgb] = key;
        const bool decodeNow = srgb && !exactSrgb;
        const GLenum format = decodeNow ? GL_RGBA16 : srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        gl::Texture texture({.format = format, .size = image->size(), .levels = gl::mipCount(image->size())});
        if (decodeNow) {
            texture.write(decodeSrgb(*image));
        } else {
            texture.write(*image);
        }
        textures_.emplace(key, std::move(texture));
    }
}

Materials::TextureKey Materials::keyOf(const TextureRef& texture, size_t slot) { return {texture.image.get(), isSrgb(slot)}; }

void Materials::bindTexture(gl::Program& program, std::string_view name, const TextureRef& texture, size_t slot,
                            gl::Filter filter) const {
    program.set(name, textures_.at(keyOf(texture, slot)), {filter, glWrap(texture.wrap[0]), glWrap(texture.wrap[1])});
}

void Materials::configure(const Settings& settings) {
    filter_ = settings.is("texture.filter", "bilinear")    ? gl::Filter::bilinear
              : settings.is("texture.filter", "trilinear") ? gl::Filter::trilinear
                                                           : gl::Filter::anisotropic;
    // Each of N jittered samples stands for 1/N of the pixel.
    lodBias_ = filter_ == gl::Filter::bilinear ? 0 : -0.5F * std::log2(static_cast<float>(settings.integer("samples")));
    if (filter_ == gl::Filter::bilinear || std::exchange(hasMipmaps_, true)) return;
    for (const auto& [key, texture] : textures_) texture.generateMipmaps();
}

void Materials::bind(gl::Program& program, const Material& material, size_t index) const {
    constexpr std::array<std::string_view, slotCount> samplerNames{
        "uBaseColorMap", "uMetalRoughMap", "uNormalMap",        "uEmissiveMap",
        "uOcclusionMap", "uSpecularMap",   "uSpecularColorMap", "uTransmissionMap"};
    program.set("uMaterial", entries_[index].rows).set("uLodBias", lodBias_);
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureRef& texture = material.textures[slot];
        if (texture.image) bindTexture(program, samplerNames[slot], texture, slot, texture.nearest ? gl::Filter::nearest : filter_);
    }
}

}  // namespace rl
