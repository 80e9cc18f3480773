#pragma once

#include <map>
#include <vector>

#include "core/gl/gpu.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// Below this roughness a lobe is narrower than a pixel, and is taken to be a perfect mirror's.
inline constexpr float smoothRoughness = 0.02F;

/// What a shader must support for a material, or for several. llvmpipe runs both sides of every branch, so
/// whatever is not needed is compiled out.
struct MaterialFeatures {
    unsigned slots = 0;  ///< One bit for each Slot that has a texture.
    bool lit = false;
    bool diffuse = false;
    bool rough = false;
    bool masked = false;
    bool blended = false;
    bool vertexColors = false;

    MaterialFeatures& operator|=(const MaterialFeatures& other);
    /// What it takes to tell where the surface has holes.
    [[nodiscard]] MaterialFeatures alphaOnly() const;
    [[nodiscard]] gl::Defines defines() const;
};

/// The scene's materials on the device.
class Materials {
public:
    static constexpr size_t rowsPerMaterial = 5 + 2 * slotCount;

    struct Entry {
        MaterialFeatures features;
        std::array<vec4, rowsPerMaterial> rows{};  ///< As surface/material.glsl reads them.
        float minRoughness = 0;                    ///< Over its roughness texture.
        float maxRoughness = 0;
    };

    /// An image, and whether it is sRGB-encoded.
    using TextureKey = std::pair<const Image8*, bool>;
    static TextureKey keyOf(const TextureRef& texture, size_t slot);

    Materials(const Scene& scene, const DeviceInfo& device);

    /// Makes mipmaps when a filter first needs them.
    void configure(const Settings& settings);

    /// Sets the inputs of surface/raster_material.glsl.
    void bind(gl::Program& program, const Material& material, size_t index) const;
    /// Sets one sampler, which reads linear values.
    void bindTexture(gl::Program& program, std::string_view name, const TextureRef& texture, size_t slot, gl::Filter filter) const;

    [[nodiscard]] const Entry& operator[](size_t index) const { return entries_[index]; }
    /// These two cover the materials that objects use.
    [[nodiscard]] const MaterialFeatures& allFeatures() const { return allFeatures_; }
    [[nodiscard]] float maxRoughness() const { return maxRoughness_; }
    [[nodiscard]] float lodBias() const { return lodBias_; }

private:
    void uploadTextures(const Material& material, bool exactSrgb);

    std::vector<Entry> entries_;
    std::map<TextureKey, gl::Texture> textures_;
    MaterialFeatures allFeatures_;
    float maxRoughness_ = 0;
    gl::Filter filter_ = gl::Filter::bilinear;
    float lodBias_ = 0;
    bool hasMipmaps_ = false;
};

}  // namespace rl
