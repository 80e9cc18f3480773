#include "core/scene/deformation.hpp"

#include <ranges>

#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

/// Calls `visit(joint, weight)` with weights that add up to 1. Joint number `joints.size()` stands for `unskinned`.
template <class Visit>
void forEachInfluence(const Deformation& deformation, size_t vertex, const Visit& visit) {
    float total = 0;
    for (const auto& layer : deformation.rest->influences) total += layer[vertex].weight;
    if (!(total > 0)) return visit(deformation.joints.size(), 1.0F);
    for (const auto& layer : deformation.rest->influences) {
        if (layer[vertex].weight != 0) visit(layer[vertex].joint, layer[vertex].weight / total);
    }
}

const mat4& jointMatrix(const Deformation& deformation, size_t joint) {
    return joint < deformation.joints.size() ? deformation.joints[joint] : deformation.unskinned;
}

/// -1 for each vertex that mirrored joints have the most weight on, and otherwise 1.
std::vector<float> handednessOfVertices(const Deformation& deformation) {
    const std::vector<bool> mirrored = mirroredJoints(deformation);
    std::vector<float> handedness(deformation.rest->mesh.positions.size());
    for (size_t vertex = 0; vertex < handedness.size(); ++vertex) {
        float sum = 0;
        forEachInfluence(deformation, vertex,
                         [&](size_t joint, float weight) { sum += mirrored[joint] ? -weight : weight; });
        handedness[vertex] = sum < 0 ? -1 : 1;
    }
    return handedness;
}

void morph(Mesh& mesh, const Deformation& deformation) {
    for (const auto [weight, target] : std::views::zip(deformation.morphWeights, deformation.rest->targets)) {
        if (weight == 0) continue;
        for (size_t v = 0; v < target.positions.size(); ++v) mesh.positions[v] += weight * target.positions[v];
        for (size_t v = 0; v < target.normals.size(); ++v) mesh.normals[v] += weight * target.normals[v];
    }
    for (vec3& normal : mesh.normals) normal = normalizeOr(normal, {0, 1, 0});
}

void skin(Mesh& mesh, const Deformation& deformation) {
    const std::vector<float> handedness = handednessOfVertices(deformation);
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        mat4 blend(0);
        forEachInfluence(deformation, vertex,
                         [&](size_t joint, float weight) { blend += weight * jointMatrix(deformation, joint); });
        mesh.positions[vertex] = transformPoint(blend, mesh.positions[vertex]);
        mesh.normals[vertex] = normalizeOr(handedness[vertex] * cofactors(blend) * mesh.normals[vertex], {0, 1, 0});
        if (mesh.tangents.empty()) continue;
        vec4& tangent = mesh.tangents[vertex];
        tangent = vec4(normalizeOr(mat3(blend) * vec3(tangent), {1, 0, 0}), tangent.w * handedness[vertex]);
    }
    mesh.triangles = deformedTriangles(deformation);
}

}  // namespace

Mesh deform(const Deformation& deformation) {
    Mesh mesh = deformation.rest->mesh;
    morph(mesh, deformation);
    if (!deformation.joints.empty()) skin(mesh, deformation);
    if (const auto crease = deformation.rest->derivedNormalsCrease)
        deriveNormals(mesh, deformation.rest->mesh.positions, *crease);
    return mesh;
}

std::vector<bool> mirroredJoints(const Deformation& deformation) {
    std::vector<bool> mirrored;
    if (deformation.joints.empty()) return mirrored;
    for (size_t joint = 0; joint <= deformation.joints.size(); ++joint)
        mirrored.push_back(isMirrored(jointMatrix(deformation, joint)));
    return mirrored;
}

std::vector<uvec3> deformedTriangles(const Deformation& deformation) {
    std::vector<uvec3> triangles = deformation.rest->mesh.triangles;
    if (deformation.joints.empty()) return triangles;
    const std::vector<float> handedness = handednessOfVertices(deformation);
    for (uvec3& triangle : triangles) {
        if (handedness[triangle.x] + handedness[triangle.y] + handedness[triangle.z] < 0)
            std::swap(triangle.y, triangle.z);
    }
    return triangles;
}

DeformedBounds::DeformedBounds(const Deformation& anyPose) : ofJoints_(anyPose.joints.size() + 1) {
    const std::vector<vec3>& positions = anyPose.rest->mesh.positions;
    for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
        if (anyPose.joints.empty()) {
            ofJoints_[0].add(positions[vertex]);
        } else {
            forEachInfluence(anyPose, vertex, [&](size_t joint, float) { ofJoints_[joint].add(positions[vertex]); });
        }
    }
    for (const MorphTarget& target : anyPose.rest->targets) {
        Box& offsets = ofTargets_.emplace_back(vec3(0), vec3(0));
        for (const vec3 offset : target.positions) offsets.add(offset);
    }
}

Box DeformedBounds::in(const Deformation& pose) const {
    Box offsets{vec3(0), vec3(0)};
    for (const auto [weight, target] : std::views::zip(pose.morphWeights, ofTargets_)) {
        offsets.min += glm::min(weight * target.min, weight * target.max);
        offsets.max += glm::max(weight * target.min, weight * target.max);
    }
    // A skinned vertex lies among the places that each of its joints would take it to.
    Box bounds;
    for (size_t joint = 0; joint < ofJoints_.size(); ++joint) {
        if (ofJoints_[joint].empty()) continue;
        const Box morphed{ofJoints_[joint].min + offsets.min, ofJoints_[joint].max + offsets.max};
        bounds.add(pose.joints.empty() ? morphed : transformBox(jointMatrix(pose, joint), morphed));
    }
    return bounds;
}

}  // namespace rl
