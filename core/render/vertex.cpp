#include "core/render/vertex.hpp"

#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

template <class T>
T attributeOr(const std::vector<T>& values, size_t index, T fallback) {
    return values.empty() ? fallback : values[index];
}

}  // namespace

std::vector<GpuVertex> gpuVerticesOf(const Object& object) {
    const Mesh& mesh = *object.mesh;
    const std::vector<vec3> normals = worldNormals(object);
    const float handedness = isMirrored(object) ? -1 : 1;
    std::vector<GpuVertex> vertices(mesh.positions.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
        const vec2 uv = attributeOr(mesh.uvs[0], i, vec2(0));
        const vec4 tangent = attributeOr(mesh.tangents, i, vec4(0));
        const vec4 color = attributeOr(mesh.colors, i, vec4(1));
        vertices[i] = {
            .position = transformPoint(object.transform, mesh.positions[i]),
            .u = uv.x,
            .normal = normals[i],
            .v = uv.y,
            .tangent = {normalizeOr(mat3(object.transform) * vec3(tangent), vec3(0)), handedness * tangent.w},
            .secondUv = attributeOr(mesh.uvs[1], i, uv),
            .color = {packHalf2x16(vec2(color)), packHalf2x16(vec2(color.b, color.a))}};
    }
    return vertices;
}

}  // namespace rl
