#include "core/scene/staging/floor.hpp"

#include <algorithm>
#include <map>

#include "core/scene/shapes.hpp"

namespace rl {
namespace {

/// It reflects 25% head-on. Varnish reflects 4%, which is too faint to judge a method by.
constexpr float polishedIor = 3;
/// As when wet. The pattern of a pale floor would hide the reflections.
constexpr float polishedDarkening = 0.5F;

Material polished(Material material, float roughness) {
    material.name += " (polished)";
    material.baseColor *= vec4(vec3(polishedDarkening), 1);
    material.roughness = roughness;
    material.metallic = 0;
    material.ior = polishedIor;
    material.specular = 1;
    material.specularColor = vec3(1);
    material.unlit = false;
    material.clearcoat = {};
    material.anisotropy = {};
    for (const Slot slot : {Slot::metalRough, Slot::normal, Slot::specular, Slot::specularColor}) {
        material.texture(slot) = {};
    }
    return material;
}

std::shared_ptr<const RestMesh> withTriangles(RestMesh geometry, std::span<const uvec3> triangles) {
    geometry.mesh.triangles.assign(triangles.begin(), triangles.end());
    dropUnusedVertices(geometry);
    return std::make_shared<RestMesh>(std::move(geometry));
}

/// Gives the level triangles near `height` a polished material of their own. Returns whether there were any.
bool polishLevel(SceneGraph& graph, const Scene& scene, float height, float tolerance, float roughness) {
    std::map<size_t, size_t> polishedMaterials;
    for (size_t index = 0; index < scene.objects.size(); ++index) {
        const Object& object = scene.objects[index];
        if (object.dynamic) continue;
        const bool doubleSided = scene.materials[object.material].doubleSided;
        const auto isFloor = [&](uvec3 triangle) {
            for (const unsigned vertex : {triangle.x, triangle.y, triangle.z}) {
                if (std::abs(transformPoint(object.transform, object.mesh->positions[vertex]).y - height) > tolerance)
                    return false;
            }
            const float up = normalizeOr(areaVector(*object.mesh, triangle, object.transform), vec3(0)).y;
            return (doubleSided ? std::abs(up) : up) > 0.99F;
        };
        std::vector<uvec3> floor;
        std::vector<uvec3> rest;
        for (const uvec3 triangle : object.mesh->triangles) (isFloor(triangle) ? floor : rest).push_back(triangle);
        if (floor.empty()) continue;

        const auto [entry, isNew] = polishedMaterials.try_emplace(object.material, graph.materials.size());
        if (isNew) graph.materials.push_back(polished(scene.materials[object.material], roughness));
        if (!rest.empty()) {
            Part others = graph.parts[index];
            graph.parts[index].geometry = withTriangles(*others.geometry, floor);
            others.geometry = withTriangles(*others.geometry, rest);
            graph.parts.push_back(std::move(others));
        }
        graph.parts[index].object.material = entry->second;
    }
    return !polishedMaterials.empty();
}

/// A flat ring that faces +Y. It fades out from its inner radius to its outer one, unless it is a whole disc.
Mesh ringMesh(float inner, float outer) {
    constexpr unsigned segments = 48;
    const unsigned bands = inner > 0 ? 8 : 1;
    Mesh mesh;
    for (unsigned band = 0; band <= bands; ++band) {
        const float outward = static_cast<float>(band) / static_cast<float>(bands);
        for (unsigned segment = 0; segment < segments; ++segment) {
            mesh.positions.push_back(glm::mix(inner, outer, outward) *
                                     heading(2 * pi * static_cast<float>(segment) / segments));
            if (inner > 0) mesh.colors.emplace_back(1, 1, 1, 1 - glm::smoothstep(0.125F, 1.0F, outward));
            if (band == 0) continue;
            const unsigned here = band * segments + segment;
            const unsigned next = band * segments + (segment + 1) % segments;
            mesh.triangles.emplace_back(here - segments, here, next);
            if (inner > 0) mesh.triangles.emplace_back(here - segments, next, next - segments);
        }
    }
    mesh.normals.assign(mesh.positions.size(), vec3(0, 1, 0));
    return mesh;
}

float layFloor(SceneGraph& graph, const Box& subject, float roughness) {
    // The gap keeps a flat underside from fighting with the floor for depth.
    const float size = subject.diagonal();
    const vec3 center(subject.center().x, subject.min.y - 5e-4F * size, subject.center().z);
    const auto lay = [&](const std::string& name, Mesh mesh, AlphaMode alphaMode) {
        graph.materials.push_back(
            polished({.name = name, .baseColor = {0.36F, 0.34F, 0.31F, 1}, .alphaMode = alphaMode}, roughness));
        graph.parts.push_back({{.name = name, .material = graph.materials.size() - 1, .castsShadow = false},
                               graph.add({.parent = 0, .translation = center}),
                               std::make_shared<RestMesh>(RestMesh{std::move(mesh)})});
    };
    if (graph.environment.map) {
        // Against a photograph an edge would stand out, so the floor's rim fades into the picture's own ground. The
        // rim overlaps the disc from just above, since layers that only met would show a seam under MSAA.
        Mesh rim = ringMesh(size, 3 * size);
        for (vec3& position : rim.positions) position.y += 1e-4F * size;
        lay("floor", ringMesh(0, 1.2F * size), AlphaMode::opaque);
        lay("floor rim", std::move(rim), AlphaMode::blend);
    } else {
        lay("floor", planeMesh(vec2(5 * size)), AlphaMode::opaque);
    }
    return center.y;
}

}  // namespace

float makeReflectiveFloor(SceneGraph& graph, const Survey& survey, std::span<const Scene> laterPoses, float roughness) {
    const auto& interior = survey.interior();
    if (const auto own = interior ? std::optional(interior->floor) : survey.ground()) {
        const float height = (survey.roofed() ? *interior->ceiling : survey.subject().max.y) - *own;
        if (polishLevel(graph, survey.scene(), *own, 0.015F * height, roughness)) return *own;  // It takes in rugs.
    }
    Box reach = bounds(survey.scene());
    for (const Scene& pose : laterPoses) reach.add(bounds(pose));
    return layFloor(graph, reach, roughness);
}

}  // namespace rl
