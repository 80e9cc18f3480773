#include "core/render/geometry.hpp"

#include <cstddef>

#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr size_t trianglesPerRun = 128;

std::vector<Geometry::Part> layOutParts(const Scene& scene) {
    std::vector<Geometry::Part> parts(1);
    for (const Object& object : scene.objects) {
        parts.back().triangleCount = object.mesh->triangles.size();
        parts.push_back({.firstVertex = parts.back().firstVertex + object.mesh->positions.size(),
                         .firstTriangle = parts.back().firstTriangle + object.mesh->triangles.size()});
    }
    return parts;
}

template <class T>
T attributeOr(const std::vector<T>& values, size_t index, T fallback) {
    return values.empty() ? fallback : values[index];
}

}  // namespace

Geometry::Geometry(const Scene& scene)
    : parts_(layOutParts(scene)),
      vertices_(parts_.back().firstVertex),
      triangles_(parts_.back().firstTriangle),
      layout_(gl::Handle<gl::Kind::vertexArray>::from(glCreateVertexArrays)) {
    for (size_t i = 0; i < scene.objects.size(); ++i) upload(scene.objects[i], parts_[i]);

    glVertexArrayVertexBuffer(layout_.name(), 0, vertices_.name(), 0, sizeof(Vertex));
    glVertexArrayElementBuffer(layout_.name(), triangles_.name());
    const auto attribute = [&](GLuint location, GLint count, GLenum type, GLuint offset) {
        glEnableVertexArrayAttrib(layout_.name(), location);
        glVertexArrayAttribBinding(layout_.name(), location, 0);
        glVertexArrayAttribFormat(layout_.name(), location, count, type, GL_FALSE, offset);
    };
    attribute(0, 4, GL_FLOAT, offsetof(Vertex, position));
    attribute(1, 4, GL_FLOAT, offsetof(Vertex, normal));
    attribute(2, 4, GL_FLOAT, offsetof(Vertex, tangent));
    attribute(3, 2, GL_FLOAT, offsetof(Vertex, secondUv));
    attribute(4, 4, GL_HALF_FLOAT, offsetof(Vertex, color));
}

void Geometry::update(const Scene& scene) {
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        if (scene.objects[i].dynamic) upload(scene.objects[i], parts_[i]);
    }
}

void Geometry::upload(const Object& object, Part& part) {
    const Mesh& mesh = *object.mesh;
    WorldMesh world(object);
    const std::vector<vec3> normals = worldNormals(object);
    const float handedness = isMirrored(object) ? -1 : 1;
    std::vector<Vertex> vertices(world.positions.size());
    part.bounds = {};
    for (size_t i = 0; i < vertices.size(); ++i) {
        const vec2 uv = attributeOr(mesh.uvs[0], i, vec2(0));
        const vec4 tangent = attributeOr(mesh.tangents, i, vec4(0));
        const vec4 color = attributeOr(mesh.colors, i, vec4(1));
        vertices[i] = {
            .position = world.positions[i],
            .u = uv.x,
            .normal = normals[i],
            .v = uv.y,
            .tangent = {normalizeOr(mat3(object.transform) * vec3(tangent), vec3(0)), handedness * tangent.w},
            .secondUv = attributeOr(mesh.uvs[1], i, uv),
            .color = {packHalf2x16(vec2(color)), packHalf2x16(vec2(color.b, color.a))}};
        part.bounds.add(world.positions[i]);
    }
    part.runs.assign((part.triangleCount + trianglesPerRun - 1) / trianglesPerRun, {});
    for (size_t i = 0; i < part.triangleCount; ++i) {
        for (const vec3 corner : world.corners(world.triangles[i])) part.runs[i / trianglesPerRun].add(corner);
    }
    for (uvec3& triangle : world.triangles) triangle += static_cast<unsigned>(part.firstVertex);
    vertices_.write(part.firstVertex, vertices);
    triangles_.write(part.firstTriangle, world.triangles);
}

std::vector<gl::TriangleRange> Geometry::trianglesIn(const Frustum& frustum, size_t object) const {
    const Part& part = parts_[object];
    std::vector<gl::TriangleRange> ranges;
    if (!frustum.touches(part.bounds)) return ranges;
    for (size_t run = 0; run < part.runs.size(); ++run) {
        if (!frustum.touches(part.runs[run])) continue;
        const size_t first = part.firstTriangle + run * trianglesPerRun;
        if (ranges.empty() || ranges.back().first + ranges.back().count != first) ranges.push_back({first});
        ranges.back().count += std::min(trianglesPerRun, part.triangleCount - run * trianglesPerRun);
    }
    return ranges;
}

}  // namespace rl
