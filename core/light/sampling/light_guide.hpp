#pragma once

#include "core/light/sampling/emitters.hpp"
#include "core/light/sampling/sky_table.hpp"
#include "core/light/tracing/embree_scene.hpp"

namespace rl {

/// Which lights are worth sampling from where. It is learnt by casting shadow rays from the static surfaces, so it
/// finds the windows through which a room sees the sky, and ignores the lamp next door. It only steers the samples:
/// what it gets wrong costs noise, and never bias.
///
/// The surfaces are sorted into the cells of a grid, and then by the axis that they face. Each such patch has a row.
struct LightGuide {
    /// A row is two quadtrees. The first picks one of 16 lights: a group of emitters or, in the last place, the sky.
    /// The second picks a bin of the sky.
    static constexpr size_t lightCount = Emitters::mostGroups + 1;

    /// `space` is the part of the scene that matters.
    LightGuide(const Scene& scene, const Box& space, const EmbreeScene& embree, const Emitters& emitters,
               const SkyTable& sky);

    vec3 gridOrigin{0};
    float cellsPerUnit = 1;
    glm::ivec3 cellCounts{1};
    /// In x, the row of each of a cell's six patches. Row 0 knows nothing of shadows, and serves wherever else.
    std::vector<glm::uvec4> patchRows;
    std::vector<vec4> rows;
};

}  // namespace rl
