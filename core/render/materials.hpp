#pragma once

#include <map>
#include <vector>

#include "core/gl/gpu.hpp"
#include "core/render/material_summary.hpp"

namespace rl {

/// The scene's materials on the device.
class Materials {
public:
    /// An image, and whether it is sRGB-encoded.
    using TextureKey = std::pair<const Image8*, bool>;
    static TextureKey keyOf(const TextureRef& texture, size_t slot);

    Materials(const gl::Gpu& gpu, const Scene& scene);

    /// Makes mipmaps when a filter first needs them.
    void configure(gl::Gpu& gpu);

    /// Sets the inputs of surface/raster_material.glsl.
    void bind(gl::Program& program, const Material& material, size_t index) const;
    /// Sets one sampler, which reads linear values.
    void bindTexture(gl::Program& program, gl::Name name, const TextureRef& texture, size_t slot,
                     gl::Filter filter) const;

    [[nodiscard]] const std::vector<MaterialSummary>& summaries() const { return summaries_; }
    /// The rows of all materials, for `uMaterialTable`.
    [[nodiscard]] const gl::Texture& table() const { return tableTexels_; }
    /// What to specialise the shader of one material to.
    [[nodiscard]] MaterialFeatures shaderFeatures(size_t index) const;
    /// Materials with the same number can be drawn in one call, which reads them from a table: they share their shader
    /// and their textures.
    [[nodiscard]] size_t batchOf(size_t index) const { return batches_[index]; }
    /// These two cover the materials that objects use.
    [[nodiscard]] const MaterialFeatures& allFeatures() const { return allFeatures_; }
    [[nodiscard]] float maxRoughness() const { return maxRoughness_; }
    [[nodiscard]] float lodBias() const { return lodBias_; }

private:
    void uploadTextures(const Material& material, bool widen);
    void findBatches(const Scene& scene);

    std::vector<MaterialSummary> summaries_;
    std::vector<size_t> batches_;
    gl::Buffer<vec4> table_;
    gl::Texture tableTexels_;
    std::map<TextureKey, gl::Texture> textures_;
    MaterialFeatures allFeatures_;
    float maxRoughness_ = 0;
    gl::Filter filter_ = gl::Filter::bilinear;
    float lodBias_ = 0;
    bool hasMipmaps_ = false;
};

}  // namespace rl
