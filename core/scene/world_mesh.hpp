#pragma once

#include <vector>

#include "core/scene/scene.hpp"

namespace rl {

/// An object's positions in world space, and its triangles with counter-clockwise fronts there.
struct WorldMesh {
    explicit WorldMesh(const Object& object);

    [[nodiscard]] std::array<vec3, 3> corners(uvec3 triangle) const {
        return {positions[triangle.x], positions[triangle.y], positions[triangle.z]};
    }

    std::vector<vec3> positions;
    std::vector<uvec3> triangles;
};

/// Whether the transform turns triangles inside out.
bool isMirrored(const mat4& transform);
inline bool isMirrored(const Object& object) { return isMirrored(object.transform); }

/// Turns normals as the inverse transpose does, but for their length and a mirror's sign. It exists at a scale of zero.
mat3 cofactors(const mat4& transform);

/// Turns the object's normals into world space, but for their length.
mat3 normalMatrix(const Object& object);

/// Unit vectors, or zero where the transform leaves no direction.
std::vector<vec3> worldNormals(const Object& object);

}  // namespace rl
