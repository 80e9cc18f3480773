#include "core/scene/rest_mesh.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace rl {
namespace {

constexpr unsigned unusedVertex = ~0U;

std::span<unsigned> cornersOf(Mesh& mesh) {
    return {reinterpret_cast<unsigned*>(mesh.triangles.data()), 3 * mesh.triangles.size()};
}

template <class Visit>
void forEachArray(RestMesh& geometry, const Visit& visit) {
    const auto visitFilled = [&](auto&... arrays) { ((arrays.empty() ? void() : visit(arrays)), ...); };
    Mesh& mesh = geometry.mesh;
    visitFilled(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors);
    for (MorphTarget& target : geometry.targets) visitFilled(target.positions, target.normals);
    for (auto& layer : geometry.influences) visitFilled(layer);
}

/// Makes `count` vertices, of which corner c has number `renumber(c)`. Corners that share a number must be alike.
template <class Renumber>
void renumberVertices(RestMesh& geometry, size_t count, const Renumber& renumber) {
    const auto corners = cornersOf(geometry.mesh);
    std::vector<unsigned> origins(count);
    for (size_t corner = 0; corner < corners.size(); ++corner) {
        const unsigned vertex = renumber(corner);
        origins[vertex] = std::exchange(corners[corner], vertex);
    }
    forEachArray(geometry, [&]<class T>(std::vector<T>& array) {
        std::vector<T> gathered(count);
        for (size_t vertex = 0; vertex < count; ++vertex) gathered[vertex] = array[origins[vertex]];
        array = std::move(gathered);
    });
}

template <class T>
meshopt_Stream streamOf(std::span<T> values) {
    return {values.data(), sizeof(T), sizeof(T)};
}

/// Splits each vertex whose corners have different keys, and returns the key of each new vertex.
template <class Key>
std::vector<Key> splitVertices(RestMesh& geometry, const std::vector<Key>& cornerKeys) {
    const auto corners = cornersOf(geometry.mesh);
    const std::array streams{streamOf(corners), streamOf(std::span(cornerKeys))};
    std::vector<unsigned> remap(corners.size());
    const size_t count = meshopt_generateVertexRemapMulti(remap.data(), nullptr, corners.size(), corners.size(),
                                                          streams.data(), streams.size());
    renumberVertices(geometry, count, [&](size_t corner) { return remap[corner]; });
    std::vector<Key> vertexKeys(count);
    for (size_t corner = 0; corner < corners.size(); ++corner) vertexKeys[remap[corner]] = cornerKeys[corner];
    return vertexKeys;
}

std::vector<vec3> cornerNormals(const Mesh& mesh, const std::vector<vec3>& restPositions, float creaseAngle) {
    std::vector<vec3> areas;
    std::vector<vec3> faces;
    for (const uvec3 triangle : mesh.triangles) {
        areas.push_back(areaVector(mesh, triangle));
        faces.push_back(normalizeOr(areas.back(), {0, 1, 0}));
    }
    std::vector<vec3> normals(3 * faces.size());
    for (size_t corner = 0; corner < normals.size(); ++corner) normals[corner] = faces[corner / 3];
    if (creaseAngle == 0) return normals;

    const float smoothAbove = std::cos(creaseAngle);
    const Fans fans = fansOf(restPositions, mesh.triangles);
    for (size_t place = 0; place + 1 < fans.starts.size(); ++place) {
        const std::span fan(fans.corners.data() + fans.starts[place], fans.corners.data() + fans.starts[place + 1]);
        if (fan.size() > Fans::largestSmoothed) continue;
        for (const unsigned corner : fan) {
            vec3 sum(0);
            for (const unsigned other : fan) {
                if (dot(faces[corner / 3], faces[other / 3]) > smoothAbove) sum += areas[other / 3];
            }
            normals[corner] = normalizeOr(sum, normals[corner]);
        }
    }
    return normals;
}

/// The unit tangent nearest to `direction` that is perpendicular to the unit normal.
vec4 tangentAcross(vec3 normal, vec3 direction, float sign) {
    const vec3 anyPerpendicular = normalize(cross(normal, std::abs(normal.x) < 0.9F ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    return {normalizeOr(direction - normal * dot(normal, direction), anyPerpendicular), sign};
}

}  // namespace

vec3 areaVector(const Mesh& mesh, uvec3 triangle, const mat4& transform) {
    const mat3 linear(transform);
    const auto fromFirst = [&](unsigned vertex) {
        return linear * (mesh.positions[vertex] - mesh.positions[triangle.x]);
    };
    const vec3 normal = areaVector({vec3(0), fromFirst(triangle.y), fromFirst(triangle.z)});
    return determinant(linear) < 0 ? -normal : normal;
}

Fans fansOf(const std::vector<vec3>& positions, const std::vector<uvec3>& triangles) {
    const std::span corners(reinterpret_cast<const unsigned*>(triangles.data()), 3 * triangles.size());
    std::vector<unsigned> place(positions.size());
    const size_t places = meshopt_generateVertexRemap(place.data(), corners.data(), corners.size(), positions.data(),
                                                      positions.size(), sizeof(vec3));
    Fans fans{std::vector<unsigned>(corners.size()), std::vector<unsigned>(places + 1)};
    for (const unsigned vertex : corners) ++fans.starts[place[vertex]];
    std::partial_sum(fans.starts.begin(), fans.starts.end(), fans.starts.begin());
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        fans.corners[--fans.starts[place[corners[corner]]]] = corner;
    }
    return fans;
}

void completeNormals(RestMesh& geometry, float creaseAngle) {
    Mesh& mesh = geometry.mesh;
    const vec3 unusable(0);
    const bool deforms = !geometry.targets.empty() || !geometry.influences.empty();
    if (deforms && mesh.normals.empty()) {
        // Faces that share a normal at rest may not share it once they move.
        renumberVertices(geometry, 3 * mesh.triangles.size(),
                         [](size_t corner) { return static_cast<unsigned>(corner); });
        geometry.derivedNormalsCrease = creaseAngle;
    }
    mesh.normals.resize(mesh.positions.size(), unusable);
    for (vec3& normal : mesh.normals) normal = normalizeOr(normal, unusable);
    if (!std::ranges::contains(mesh.normals, unusable)) return;

    std::vector<vec3> normals = cornerNormals(mesh, mesh.positions, creaseAngle);
    const auto corners = cornersOf(mesh);
    for (size_t corner = 0; corner < corners.size(); ++corner) {
        if (mesh.normals[corners[corner]] != unusable) normals[corner] = mesh.normals[corners[corner]];
    }
    mesh.normals = splitVertices(geometry, normals);
}

void generateTangents(RestMesh& geometry, size_t uvSet) {
    Mesh& mesh = geometry.mesh;
    std::vector<vec2>& uvs = mesh.uvs.at(uvSet);
    uvs.resize(mesh.positions.size());
    std::vector<vec3> faceTangents;
    std::vector<float> cornerSigns;
    for (const uvec3 t : mesh.triangles) {
        const vec2 uv1 = uvs[t.y] - uvs[t.x];
        const vec2 uv2 = uvs[t.z] - uvs[t.x];
        const float sign = uv1.x * uv2.y > uv2.x * uv1.y ? -1 : 1;  // v runs down the image, and the bitangent up.
        const vec3 alongU =
            (mesh.positions[t.z] - mesh.positions[t.x]) * uv1.y - (mesh.positions[t.y] - mesh.positions[t.x]) * uv2.y;
        faceTangents.push_back(normalizeOr(sign * alongU, vec3(0)));
        cornerSigns.insert(cornerSigns.end(), 3, sign);
    }
    // The two sides of a mirrored seam would cancel in a shared vertex.
    const std::vector<float> signs = splitVertices(geometry, cornerSigns);
    std::vector<vec3> sums(signs.size(), vec3(0));
    const auto corners = cornersOf(mesh);
    for (size_t corner = 0; corner < corners.size(); ++corner) sums[corners[corner]] += faceTangents[corner / 3];
    mesh.tangents.resize(signs.size());
    for (size_t vertex = 0; vertex < signs.size(); ++vertex) {
        mesh.tangents[vertex] = tangentAcross(mesh.normals[vertex], sums[vertex], signs[vertex]);
    }
}

void weldVertices(RestMesh& geometry) {
    if (!geometry.targets.empty() || !geometry.influences.empty()) return dropUnusedVertices(geometry);
    std::vector<meshopt_Stream> streams;
    forEachArray(geometry, [&](auto& array) { streams.push_back(streamOf(std::span(array))); });
    const auto corners = cornersOf(geometry.mesh);
    std::vector<unsigned> remap(geometry.mesh.positions.size());
    const size_t count = meshopt_generateVertexRemapMulti(remap.data(), corners.data(), corners.size(), remap.size(),
                                                          streams.data(), streams.size());
    renumberVertices(geometry, count, [&](size_t corner) { return remap[corners[corner]]; });
}

void dropUnusedVertices(RestMesh& geometry) {
    const auto corners = cornersOf(geometry.mesh);
    std::vector<unsigned> remap(geometry.mesh.positions.size(), unusedVertex);
    unsigned count = 0;
    for (const unsigned vertex : corners) {
        if (remap[vertex] == unusedVertex) remap[vertex] = count++;
    }
    if (count < remap.size()) renumberVertices(geometry, count, [&](size_t corner) { return remap[corners[corner]]; });
}

void deriveNormals(Mesh& mesh, const std::vector<vec3>& restPositions, float creaseAngle) {
    const std::vector<vec3> normals = cornerNormals(mesh, restPositions, creaseAngle);
    const auto corners = cornersOf(mesh);
    for (size_t corner = 0; corner < corners.size(); ++corner) mesh.normals[corners[corner]] = normals[corner];
    for (size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        mesh.tangents[vertex] = tangentAcross(mesh.normals[vertex], mesh.tangents[vertex], mesh.tangents[vertex].w);
    }
}

}  // namespace rl
