#include "core/scene/world_mesh.hpp"

namespace rl {

WorldMesh::WorldMesh(const Object& object) : positions(object.mesh->positions), triangles(object.mesh->triangles) {
    for (vec3& position : positions) position = transformPoint(object.transform, position);
    if (!isMirrored(object)) return;
    for (uvec3& triangle : triangles) std::swap(triangle.y, triangle.z);
}

bool isMirrored(const Object& object) { return determinant(glm::dmat3(object.transform)) < 0; }

mat3 normalMatrix(const Object& object) {
    // The cofactors turn normals as the inverse transpose does, and exist even where a scale is zero.
    const mat3 m(object.transform);
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * (isMirrored(object) ? -1.0F : 1.0F);
}

std::vector<vec3> worldNormals(const Object& object) {
    const mat3 turn = normalMatrix(object);
    std::vector<vec3> normals = object.mesh->normals;
    for (vec3& normal : normals) normal = normalizeOr(turn * normal, vec3(0));
    return normals;
}

}  // namespace rl
