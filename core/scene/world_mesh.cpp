#include "core/scene/world_mesh.hpp"

namespace rl {

WorldMesh::WorldMesh(const Object& object) : positions(object.mesh->positions), triangles(object.mesh->triangles) {
    for (vec3& position : positions) position = transformPoint(object.transform, position);
    if (!isMirrored(object)) return;
    for (uvec3& triangle : triangles) std::swap(triangle.y, triangle.z);
}

bool isMirrored(const mat4& transform) { return determinant(glm::dmat3(transform)) < 0; }

mat3 cofactors(const mat4& transform) {
    const mat3 m(transform);
    return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
}

mat3 normalMatrix(const Object& object) { return cofactors(object.transform) * (isMirrored(object) ? -1.0F : 1.0F); }

std::vector<vec3> worldNormals(const Object& object) {
    const mat3 turn = normalMatrix(object);
    std::vector<vec3> normals = object.mesh->normals;
    for (vec3& normal : normals) normal = normalizeOr(turn * normal, vec3(0));
    return normals;
}

}  // namespace rl
