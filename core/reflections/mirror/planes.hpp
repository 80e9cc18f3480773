#pragma once

#include <vector>

#include "core/render/material_summary.hpp"

namespace rl {

/// Flat, glossy faces that lie in one plane, whatever objects they belong to.
struct MirrorPlane {
    vec4 equation{0};  ///< dot(equation, (p, 1)) is the height of p over the reflecting side.
    Box bounds;
    float area = 0;
    float scatter = 0;   ///< Radians by which roughness or a normal map may turn its rays from the mirror direction.
    bool solid = true;   ///< All its faces are static and opaque.
    bool water = false;  ///< It is the level top of a volume.

    [[nodiscard]] bool scatters() const { return scatter > 0; }
};

/// Whether the object is static and opaque.
bool isSolid(const Scene& scene, const Object& object);

/// How far from its plane a point of a mirror may lie.
float planeTolerance(float sceneSize);

struct PlaneSearch {
    PlaneSearch(const Scene& searched, const std::vector<MaterialSummary>& summaries, const Settings& settings,
                float size);

    const Scene& scene;
    const std::vector<MaterialSummary>& materials;
    float maxRoughness;
    bool followsNormalMaps;
    float sceneSize;
    std::vector<size_t> movingReflectors;  ///< The dynamic objects that are searched in each frame.
};

/// The planes of the dynamic objects, or of the others.
std::vector<MirrorPlane> findPlanes(const PlaneSearch& search, bool dynamic);

/// The planes of all objects. It needs no device.
std::vector<MirrorPlane> findPlanes(const Scene& scene, const Settings& settings);

}  // namespace rl
