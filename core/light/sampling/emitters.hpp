#pragma once

#include <vector>

#include "core/scene/scene.hpp"

namespace rl {

/// The emissive triangles of the static objects, in groups that lie close together. Unlit surfaces are backdrops
/// rather than lamps, so they are left to the rays that happen to hit them, as are moving emitters.
struct Emitters {
    static constexpr size_t mostGroups = 15;

    struct Triangle {
        std::array<vec3, 3> corners;
        vec3 radiance;  ///< Without its texture.
        bool doubleSided;
        unsigned index;         ///< As TriangleTrees numbers it.
        float power;            ///< Luminance times area.
        float shareUpToIt = 0;  ///< The share of its group's power in it and the triangles before it.
    };

    struct Group {
        size_t first = 0;
        size_t count = 0;
        float power = 0;
    };

    explicit Emitters(const Scene& scene);

    /// The triangle that a number from 0 to 1 picks, in proportion to power.
    [[nodiscard]] const Triangle& pick(const Group& group, float random) const;

    std::vector<Triangle> triangles;
    std::vector<Group> groups;
    bool textured = false;  ///< Whether any triangle's emission varies across it, by a texture or by alpha.
};

}  // namespace rl
