#include "core/render/materials.hpp"

#include <algorithm>

#include "core/image/color.hpp"

namespace rl {
namespace {

GLint glWrap(Wrap wrap) {
    return wrap == Wrap::repeat ? GL_REPEAT : wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

Image16 decodeSrgb(const Image8& image) {
    std::array<uint16_t, 256> linear{};
    std::ranges::transform(srgbTable<uint8_t>(), linear.begin(),
                           [](float value) { return static_cast<uint16_t>(std::lround(65535 * value)); });
    Image16 decoded(image.width, image.height, 4);
    for (size_t i = 0; i < image.values.size(); ++i) {
        decoded.values[i] = i % 4 == 3 ? static_cast<uint16_t>(257 * image.values[i]) : linear[image.values[i]];
    }
    return decoded;
}

std::vector<vec4> allRows(const std::vector<MaterialSummary>& summaries) {
    std::vector<vec4> rows;
    for (const MaterialSummary& summary : summaries) rows.insert(rows.end(), summary.rows.begin(), summary.rows.end());
    return rows;
}

/// glGenerateMipmap does the same, but llvmpipe compiles its shaders afresh in every run, which takes 0.1 s.
void drawMipmaps(gl::Gpu& gpu, const gl::Texture& texture) {
    gl::Program& program = gpu.fullscreen("surface/halve.frag").set("uFiner", texture, {gl::Filter::bilinear});
    for (int level = 1; level < texture.shape().levels; ++level) {
        texture.exposeLevels(level - 1, level - 1);
        gpu.target({{texture, gl::Attachment::allLayers, level}}).fill(program);
    }
    texture.exposeLevels(0, texture.shape().levels - 1);
}

}  // namespace

Materials::Materials(const gl::Gpu& gpu, const Scene& scene)
    : summaries_(summarizeMaterials(scene)), table_(allRows(summaries_)), tableTexels_(table_) {
    for (const Object& object : scene.objects) {
        const MaterialSummary& summary = summaries_[object.material];
        allFeatures_ |= summary.features;
        if (summary.features.rough) maxRoughness_ = std::max(maxRoughness_, summary.maxRoughness);
        // llvmpipe decodes sRGB by a cubic that is up to 2% off, which a reference would show, and Mesa 22
        // truncates as it filters 8-bit texels, which tilts normals. So textures get 16 bits there.
        uploadTextures(scene.materials[object.material], gpu.device().software);
    }
    findBatches(scene);
}

void Materials::findBatches(const Scene& scene) {
    const auto sampledAlike = [](const TextureRef& a, const TextureRef& b) {
        return a.image == b.image && (!a.image || (a.wrap == b.wrap && a.nearest == b.nearest));
    };
    std::vector<size_t> firstOfBatch;
    for (size_t index = 0; index < scene.materials.size(); ++index) {
        const auto batch = std::ranges::find_if(firstOfBatch, [&](size_t other) {
            return shaderFeatures(index) == shaderFeatures(other) &&
                   std::ranges::equal(scene.materials[index].textures, scene.materials[other].textures, sampledAlike);
        });
        batches_.push_back(static_cast<size_t>(batch - firstOfBatch.begin()));
        if (batch == firstOfBatch.end()) firstOfBatch.push_back(index);
    }
}

void Materials::uploadTextures(const Material& material, bool widen) {
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureKey key = keyOf(material.textures[slot], slot);
        if (key.first == nullptr || textures_.contains(key)) continue;
        const auto& [image, srgb] = key;
        const GLenum format = widen ? GL_RGBA16 : srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        gl::Texture texture({.format = format, .size = image->size(), .levels = gl::mipCount(image->size())});
        if (widen && srgb) {
            texture.write(decodeSrgb(*image));
        } else {
            texture.write(*image);
        }
        textures_.emplace(key, std::move(texture));
    }
}

Materials::TextureKey Materials::keyOf(const TextureRef& texture, size_t slot) {
    return {texture.image.get(), holdsColor(static_cast<Slot>(slot))};
}

void Materials::bindTexture(gl::Program& program, gl::Name name, const TextureRef& texture, size_t slot,
                            gl::Filter filter) const {
    program.set(name, textures_.at(keyOf(texture, slot)), {filter, glWrap(texture.wrap[0]), glWrap(texture.wrap[1])});
}

MaterialFeatures Materials::shaderFeatures(size_t index) const {
    // A lit shader takes llvmpipe a third of a second to compile, and these two terms cost little to run.
    MaterialFeatures features = summaries_[index].features;
    features.diffuse = features.lit && allFeatures_.diffuse;
    features.rough = features.lit && allFeatures_.rough;
    return features;
}

void Materials::configure(gl::Gpu& gpu) {
    const Settings& settings = gpu.settings();
    filter_ = settings.is("texture.filter", "bilinear")    ? gl::Filter::bilinear
              : settings.is("texture.filter", "trilinear") ? gl::Filter::trilinear
                                                           : gl::Filter::anisotropic;
    // Trilinear filtering is a tent twice as wide as the film's box, and each of N samples stands for 1/N of that.
    lodBias_ =
        filter_ == gl::Filter::bilinear ? 0 : -1 - 0.5F * std::log2(static_cast<float>(settings.integer("samples")));
    if (filter_ == gl::Filter::bilinear || std::exchange(hasMipmaps_, true)) return;
    for (const auto& [key, texture] : textures_) drawMipmaps(gpu, texture);
}

void Materials::bind(gl::Program& program, const Material& material, size_t index) const {
    constexpr std::array<gl::Name, slotCount> samplerNames{
        "uBaseColorMap",      "uMetalRoughMap",   "uNormalMap", "uEmissiveMap",      "uOcclusionMap",  "uSpecularMap",
        "uSpecularColorMap",  "uTransmissionMap", "uCoatMap",   "uCoatRoughnessMap", "uCoatNormalMap", "uSheenColorMap",
        "uSheenRoughnessMap", "uAnisotropyMap",   "uFilmMap",   "uFilmThicknessMap"};
    program.set("uMaterial", summaries_[index].rows)
        .set("uMaterialIndex", static_cast<int>(index))
        .set("uMaterialTable", tableTexels_)
        .set("uLodBias", lodBias_);
    for (size_t slot = 0; slot < slotCount; ++slot) {
        const TextureRef& texture = material.textures[slot];
        if (texture.image)
            bindTexture(program, samplerNames[slot], texture, slot, texture.nearest ? gl::Filter::nearest : filter_);
    }
}

}  // namespace rl
