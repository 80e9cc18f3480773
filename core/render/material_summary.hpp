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

    bool operator==(const MaterialFeatures&) const = default;
    MaterialFeatures& operator|=(const MaterialFeatures& other);
    /// What it takes to tell where the surface has holes.
    [[nodiscard]] MaterialFeatures alphaOnly() const;
    [[nodiscard]] gl::Defines defines() const;
};

struct MaterialSummary {
    MaterialFeatures features;
    std::array<vec4, 5 + 2 * slotCount> rows{};  ///< As surface/material.glsl reads them.
    float minRoughness = 0;                      ///< Over its roughness texture.
    float maxRoughness = 0;
};

/// One for each of the scene's materials.
std::vector<MaterialSummary> summarizeMaterials(const Scene& scene);

}  // namespace rl
