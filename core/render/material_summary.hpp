#pragma once

#include <vector>

#include "core/gl/shader_source.hpp"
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
    bool coated = false;
    bool sheen = false;
    bool anisotropic = false;
    bool iridescent = false;
    bool rippled = false;
    bool frosted = false;
    bool volumes = false;
    bool absorbs = false;
    bool tints = false;  ///< What it transmits may not be grey.

    bool operator==(const MaterialFeatures&) const = default;
    MaterialFeatures& operator|=(const MaterialFeatures& other);
    /// What it takes to tell where the surface has holes.
    [[nodiscard]] MaterialFeatures alphaOnly() const;
    [[nodiscard]] gl::Defines defines() const;

    /// What the shaders that cast and answer rays need to know.
    [[nodiscard]] gl::Defines rayDefines() const;
    [[nodiscard]] bool refracts() const { return frosted || volumes; }
    /// Whether a lobe may need the details of common/lobe.glsl.
    [[nodiscard]] bool hasDetailedLobes() const { return anisotropic || refracts(); }
};

struct MaterialSummary {
    static constexpr size_t firstTextureRow = 11;

    MaterialFeatures features;
    std::array<vec4, firstTextureRow + 2 * slotCount> rows{};  ///< As surface/material_rows.glsl lists them.
    float minRoughness = 0;                                    ///< Over its lobes and their textures.
    float maxRoughness = 0;
    bool bumpy = false;        ///< A lobe's normal may differ from the mesh's.
    bool tintsShadow = false;  ///< It lets light through, but visibly less than all.
};

/// One for each of the scene's materials.
std::vector<MaterialSummary> summarizeMaterials(const Scene& scene);

}  // namespace rl
