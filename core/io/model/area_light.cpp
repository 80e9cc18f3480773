#include "core/io/model/area_light.hpp"

namespace rl {
namespace {

/// A fan that faces -Z.
Mesh lampMesh(const AreaLight& light) {
    constexpr unsigned discSegments = 32;
    Mesh mesh;
    if (light.shape == AreaLight::Shape::rectangle) mesh.positions = {{1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {-1, 1, 0}};
    for (unsigned i = 0; light.shape == AreaLight::Shape::disc && i < discSegments; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / discSegments;
        mesh.positions.emplace_back(std::sin(angle), std::cos(angle), 0);
    }
    for (vec3& position : mesh.positions) position *= vec3(light.size / 2.0F, 0);
    for (unsigned i = 2; i < mesh.positions.size(); ++i) mesh.triangles.emplace_back(0, i - 1, i);
    mesh.normals.assign(mesh.positions.size(), {0, 0, -1});
    return mesh;
}

/// What an imported model's nodes do to a vector. A scene file's lights have no scale.
mat3 stretchAt(const SceneGraph& graph, std::optional<size_t> node) {
    mat3 stretch(1);
    for (; node; node = graph.nodes[*node].parent)
        stretch = mat3(graph.nodes[*node].matrix.value_or(mat4(1))) * stretch;
    return stretch;
}

}  // namespace

void addAreaLight(const AreaLight& light, size_t node, SceneGraph& graph) {
    Mesh mesh = lampMesh(light);
    const mat4 aim = mat4_cast(lookRotation(light.direction));
    const mat3 toWorld = stretchAt(graph, node) * mat3(aim);
    float area = 0;
    for (const uvec3 triangle : mesh.triangles) {
        const auto corner = [&](unsigned index) { return toWorld * mesh.positions[index]; };
        area += length(areaVector({corner(triangle.x), corner(triangle.y), corner(triangle.z)}));
    }
    graph.materials.push_back({.name = light.name,
                               .baseColor = {0, 0, 0, 1},
                               .roughness = 1,
                               .emissive = area > 0 ? light.intensity / area : vec3(0),
                               .specular = 0});
    const Object object{
        .name = light.name, .transform = aim, .material = graph.materials.size() - 1, .castsShadow = false};
    graph.parts.push_back({object, node, std::make_shared<RestMesh>(RestMesh{std::move(mesh)})});
}

}  // namespace rl
