#include "core/scene/shapes.hpp"

namespace rl {
namespace {

void addVertex(Mesh& mesh, vec3 position, vec3 normal, vec3 tangent, vec2 uv) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.tangents.emplace_back(tangent, 1);
    mesh.uvs[0].push_back(uv);
}

/// Joins the last vertices added, which run left to right and then top to bottom, seen from the front.
void joinGrid(Mesh& mesh, unsigned columns, unsigned rows) {
    const unsigned first = static_cast<unsigned>(mesh.positions.size()) - columns * rows;
    for (unsigned row = 0; row + 1 < rows; ++row) {
        for (unsigned column = 0; column + 1 < columns; ++column) {
            const unsigned top = first + row * columns + column;
            const unsigned bottom = top + columns;
            // A row that has shrunk to a pole would give triangles with no area.
            if (mesh.positions[top] != mesh.positions[top + 1]) mesh.triangles.emplace_back(top, bottom, top + 1);
            if (mesh.positions[bottom] != mesh.positions[bottom + 1]) {
                mesh.triangles.emplace_back(top + 1, bottom, bottom + 1);
            }
        }
    }
}

/// Adds the face of a box of `size` that looks along the axis `normal`.
void addFace(Mesh& mesh, vec3 size, vec3 normal, vec3 right) {
    const vec3 up = cross(normal, right);
    for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)}) {
        addVertex(mesh, size * (0.5F * normal + (uv.x - 0.5F) * right + (0.5F - uv.y) * up), normal, right, uv);
    }
    joinGrid(mesh, 2, 2);
}

/// x is the distance from the Y axis.
struct ProfilePoint {
    vec2 position;
    vec2 normal;
};

/// Sweeps a profile, listed from the top down, around the Y axis. The seam is at -Z.
void addRevolution(Mesh& mesh, const std::vector<ProfilePoint>& profile, unsigned segments) {
    for (size_t row = 0; row < profile.size(); ++row) {
        const auto [position, normal] = profile[row];
        for (unsigned column = 0; column <= segments; ++column) {
            const float angle = 2 * pi * static_cast<float>(column % segments) / static_cast<float>(segments);
            const vec3 outward(-std::sin(angle), 0, -std::cos(angle));
            const vec3 up(0, 1, 0);
            addVertex(mesh, position.x * outward + position.y * up, normal.x * outward + normal.y * up,
                      cross(up, outward), vec2(column, row) / vec2(segments, profile.size() - 1));
        }
    }
    joinGrid(mesh, segments + 1, static_cast<unsigned>(profile.size()));
}

/// A clockwise arc from the top of a circle. Its last point is exact, so that the surface closes.
std::vector<ProfilePoint> arcProfile(vec2 center, float radius, float sweep, unsigned steps) {
    std::vector<ProfilePoint> profile;
    for (unsigned step = 0; step <= steps; ++step) {
        const float angle = sweep * static_cast<float>(step) / static_cast<float>(steps);
        const vec2 normal(step == steps ? 0 : std::sin(angle), std::cos(angle));
        profile.push_back({center + radius * normal, normal});
    }
    return profile;
}

}  // namespace

Mesh planeMesh(vec2 size) {
    Mesh mesh;
    addFace(mesh, {size.x, 0, size.y}, {0, 1, 0}, {1, 0, 0});
    return mesh;
}

Mesh quadMesh(vec2 size) {
    Mesh mesh;
    addFace(mesh, {size, 0}, {0, 0, 1}, {1, 0, 0});
    return mesh;
}

Mesh boxMesh(vec3 size) {
    Mesh mesh;
    for (const float side : {1.0F, -1.0F}) {
        addFace(mesh, size, {side, 0, 0}, {0, 0, -side});
        addFace(mesh, size, {0, side, 0}, {1, 0, 0});
        addFace(mesh, size, {0, 0, side}, {side, 0, 0});
    }
    return mesh;
}

Mesh sphereMesh(float radius, unsigned segments) {
    Mesh mesh;
    addRevolution(mesh, arcProfile({0, 0}, radius, pi, (segments + 1) / 2), segments);
    return mesh;
}

Mesh cylinderMesh(float radius, float height, unsigned segments) {
    const float top = height / 2;
    Mesh mesh;
    addRevolution(mesh, {{{0, top}, {0, 1}}, {{radius, top}, {0, 1}}}, segments);
    addRevolution(mesh, {{{radius, top}, {1, 0}}, {{radius, -top}, {1, 0}}}, segments);
    addRevolution(mesh, {{{radius, -top}, {0, -1}}, {{0, -top}, {0, -1}}}, segments);
    return mesh;
}

Mesh torusMesh(float radius, float tubeRadius, unsigned segments) {
    Mesh mesh;
    addRevolution(mesh, arcProfile({radius, 0}, tubeRadius, 2 * pi, std::max(3U, segments / 2)), segments);
    return mesh;
}

}  // namespace rl
