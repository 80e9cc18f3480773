#include "core/render/vertex_transformer.hpp"

#include <algorithm>

#include "core/gl/for_each_item.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr size_t texelsPerTransform = 7;

float handednessOf(const mat4& transform) { return isMirrored(transform) ? -1 : 1; }

}  // namespace

VertexTransformer::Layout::Layout(const std::vector<Placement>& placements)
    : poseTexels(texelsPerTransform * placements.size()) {
    static_assert(sizeof(Instance) == 3 * sizeof(vec4));
    for (const auto& [object, firstVertex, firstTriangle] : placements) {
        const Mesh& mesh = *object->mesh.atRest();
        Instance& instance =
            instances.emplace_back(static_cast<int>(vertices.size()), static_cast<int>(firstVertex),
                                   static_cast<int>(firstTriangle), static_cast<int>(mesh.positions.size()));
        vertices.append_range(gpuVerticesOf({.mesh = object->mesh.atRest()}));
        const Deformation* deformation = object->mesh.deformation();
        if (deformation == nullptr) continue;
        instance.rig = rigs.add(*deformation->rest);
        instance.weights = static_cast<int>(poseTexels);
        poseTexels += deformation->rest->targets.size();
        instance.joints = deformation->joints.empty() ? -1 : static_cast<int>(poseTexels);
        poseTexels += 4 * (1 + deformation->joints.size());
    }
}

VertexTransformer::VertexTransformer(const gl::Buffer<GpuVertex>& worldVertices,
                                     const gl::Buffer<uvec3>& worldTriangles, const std::vector<Placement>& placements)
    : VertexTransformer(worldVertices, worldTriangles, Layout(placements)) {}

VertexTransformer::VertexTransformer(const gl::Buffer<GpuVertex>& worldVertices,
                                     const gl::Buffer<uvec3>& worldTriangles, const Layout& layout)
    : instances_(layout.instances),
      poses_(layout.poseTexels, vec4(0)),
      vertexCount_(layout.vertices.size()),
      deforms_(layout.poseTexels > texelsPerTransform * instances_.size()),
      derivesNormals_(std::ranges::any_of(instances_, [](const Instance& instance) { return instance.rig.fans >= 0; })),
      source_(layout.vertices),
      rigs_(layout.rigs.texels()),
      instanceBuffer_(instances_),
      poseBuffer_(poses_.size()),
      sourceTexels_(source_),
      rigTexels_(rigs_),
      instanceTexels_(instanceBuffer_),
      poseTexels_(poseBuffer_),
      worldVertices_(worldVertices),
      worldTriangles_(worldTriangles) {}

void VertexTransformer::setPose(size_t index, const Object& object) {
    const mat4& toWorld = object.transform;
    const glm::mat3x4 normals(normalMatrix(object));
    const vec4 withHandedness(vec3(normals[0]), handednessOf(toWorld));
    std::ranges::copy(
        std::array{toWorld[0], toWorld[1], toWorld[2], toWorld[3], withHandedness, normals[1], normals[2]},
        &poses_[texelsPerTransform * index]);

    const Deformation* deformation = object.mesh.deformation();
    if (deformation == nullptr) return;
    auto texel = poses_.begin() + instances_[index].weights;
    for (size_t target = 0; target < deformation->rest->targets.size(); ++target)
        *texel++ = vec4(target < deformation->morphWeights.size() ? deformation->morphWeights[target] : 0);
    const auto writeJoint = [&](const mat4& joint) {
        const mat4 rows = transpose(joint);
        texel = std::ranges::copy(std::array{rows[0], rows[1], rows[2], vec4(handednessOf(joint))}, texel).out;
    };
    writeJoint(deformation->unskinned);
    std::ranges::for_each(deformation->joints, writeJoint);
}

void VertexTransformer::run(gl::Gpu& gpu) {
    poseBuffer_.write(0, poses_);
    const auto shader = [&](gl::Name name) -> gl::Program& {
        gl::Program& program = gpu.compute(name, {{"DEFORMS", deforms_}});
        if (deforms_) program.set("uRigs", rigTexels_);
        return program.set("uInstances", instanceTexels_).set("uInstanceCount", static_cast<int>(instances_.size()));
    };
    gl::Program& transform =
        shader("surface/transform_vertices.comp").set("uSource", sourceTexels_).set("uPoses", poseTexels_);
    gl::forEachItem(gpu, transform, vertexCount_, sizeof(GpuVertex), {&worldVertices_});
    if (!derivesNormals_) return;
    gl::forEachItem(gpu, shader("surface/derive_normals.comp").set("uTriangles", worldTriangles_), vertexCount_,
                    2 * sizeof(vec4), {&worldVertices_});
}

}  // namespace rl
