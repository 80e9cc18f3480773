#include "core/render/geometry.hpp"

#include <cstddef>
#include <ranges>

#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr size_t trianglesPerCluster = 128;
constexpr size_t clustersPerGroup = 64;

std::vector<Geometry::Part> layOutParts(const Scene& scene) {
    std::vector<Geometry::Part> parts(1);
    for (const Object& object : scene.objects) {
        parts.back().triangleCount = object.mesh.atRest()->triangles.size();
        parts.push_back({.firstVertex = parts.back().firstVertex + object.mesh.atRest()->positions.size(),
                         .firstTriangle = parts.back().firstTriangle + object.mesh.atRest()->triangles.size()});
    }
    return parts;
}

std::vector<Box> clusterBounds(const auto& positions, const std::vector<uvec3>& triangles) {
    std::vector<Box> clusters((triangles.size() + trianglesPerCluster - 1) / trianglesPerCluster);
    for (size_t i = 0; i < triangles.size(); ++i) {
        for (const unsigned corner : {triangles[i].x, triangles[i].y, triangles[i].z})
            clusters[i / trianglesPerCluster].add(positions[corner]);
    }
    return clusters;
}

void mergeClusterBounds(Geometry::Part& part) {
    part.clusterGroups.assign((part.clusters.size() + clustersPerGroup - 1) / clustersPerGroup, {});
    for (size_t i = 0; i < part.clusters.size(); ++i) part.clusterGroups[i / clustersPerGroup].add(part.clusters[i]);
    part.bounds = {};
    for (const Box& group : part.clusterGroups) part.bounds.add(group);
}

}  // namespace

Geometry::Geometry(const gl::Gpu& gpu, const Scene& scene)
    : parts_(layOutParts(scene)),
      vertices_(parts_.back().firstVertex),
      triangles_(parts_.back().firstTriangle),
      layout_(gl::Handle<gl::Kind::vertexArray>::from(glCreateVertexArrays)) {
    std::vector<VertexTransformer::Placement> placements;
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const Object& object = scene.objects[i];
        Part& part = parts_[i];
        if (object.dynamic) {
            const Mesh& rest = *object.mesh.atRest();
            dynamicParts_.push_back({.object = i, .clusters = clusterBounds(rest.positions, rest.triangles)});
            if (const Deformation* pose = object.mesh.deformation()) dynamicParts_.back().deformedBounds.emplace(*pose);
            placements.push_back({&object, part.firstVertex, part.firstTriangle});
            continue;
        }
        const std::vector<GpuVertex> vertices = gpuVerticesOf(object);
        vertices_.write(part.firstVertex, vertices);
        uploadTriangles(object, part);
        part.clusters = clusterBounds(std::views::transform(vertices, &GpuVertex::position), object.mesh->triangles);
        mergeClusterBounds(part);
    }
    if (!placements.empty()) transformer_.emplace(vertices_, triangles_, placements);
    describeLayout();
    if (gpu.drivenAsGpu()) addBatchingAttributes(scene);
}

void Geometry::describeLayout() {
    glVertexArrayVertexBuffer(layout_.name(), 0, vertices_.name(), 0, sizeof(GpuVertex));
    glVertexArrayElementBuffer(layout_.name(), triangles_.name());
    const auto attribute = [&](GLuint location, GLint count, GLenum type, GLuint offset) {
        glEnableVertexArrayAttrib(layout_.name(), location);
        glVertexArrayAttribBinding(layout_.name(), location, 0);
        glVertexArrayAttribFormat(layout_.name(), location, count, type, GL_FALSE, offset);
    };
    attribute(0, 4, GL_FLOAT, offsetof(GpuVertex, position));
    attribute(1, 4, GL_FLOAT, offsetof(GpuVertex, normal));
    attribute(2, 4, GL_FLOAT, offsetof(GpuVertex, tangent));
    attribute(3, 2, GL_FLOAT, offsetof(GpuVertex, secondUv));
    attribute(4, 4, GL_HALF_FLOAT, offsetof(GpuVertex, color));
}

void Geometry::addBatchingAttributes(const Scene& scene) {
    std::vector<unsigned> materials;
    for (const Object& object : scene.objects)
        materials.insert(materials.end(), object.mesh.atRest()->positions.size(),
                         static_cast<unsigned>(object.material));
    const auto attribute = [&](GLuint location, const gl::Buffer<unsigned>& values, GLuint divisor) {
        glEnableVertexArrayAttrib(layout_.name(), location);
        glVertexArrayVertexBuffer(layout_.name(), location, values.name(), 0, sizeof(unsigned));
        glVertexArrayAttribBinding(layout_.name(), location, location);
        glVertexArrayAttribIFormat(layout_.name(), location, 1, GL_UNSIGNED_INT, 0);
        glVertexArrayBindingDivisor(layout_.name(), location, divisor);
    };
    attribute(5, vertexMaterials_.emplace(materials), 0);
    // Unlike gl_InstanceID, an attribute begins at a draw's base instance.
    attribute(6, cubeFaces_.emplace(std::vector{0U, 1U, 2U, 3U, 4U, 5U}), 1);
}

void Geometry::uploadTriangles(const Object& object, const Part& part) {
    const Deformation* deformation = object.mesh.deformation();
    std::vector<uvec3> triangles = deformation != nullptr ? deformedTriangles(*deformation) : object.mesh->triangles;
    const bool mirrored = isMirrored(object);
    for (uvec3& triangle : triangles) {
        if (mirrored) std::swap(triangle.y, triangle.z);
        triangle += static_cast<unsigned>(part.firstVertex);
    }
    triangles_.write(part.firstTriangle, triangles);
}

void Geometry::update(gl::Gpu& gpu, const Scene& scene) {
    if (!transformer_) return;
    for (size_t i = 0; i < dynamicParts_.size(); ++i) {
        DynamicPart& dynamic = dynamicParts_[i];
        const Object& object = scene.objects[dynamic.object];
        Part& part = parts_[dynamic.object];
        const Deformation* pose = object.mesh.deformation();
        std::vector<bool> mirroring = pose != nullptr ? mirroredJoints(*pose) : std::vector<bool>();
        mirroring.push_back(isMirrored(object));
        if (std::exchange(dynamic.mirroring, mirroring) != mirroring) uploadTriangles(object, part);
        transformer_->setPose(i, object);
        if (dynamic.deformedBounds) std::ranges::fill(dynamic.clusters, dynamic.deformedBounds->in(*pose));
        part.clusters.clear();
        for (const Box& cluster : dynamic.clusters) part.clusters.push_back(transformBox(object.transform, cluster));
        mergeClusterBounds(part);
    }
    transformer_->run(gpu);
}

Box Geometry::movingBounds() const {
    Box box;
    for (const DynamicPart& dynamic : dynamicParts_) box.add(parts_[dynamic.object].bounds);
    return box;
}

void Geometry::appendVisible(const Frustum& frustum, size_t object, bool finely,
                             std::vector<TriangleRange>& ranges) const {
    const Part& part = parts_[object];
    const auto append = [&](size_t firstCluster, size_t clusterCount) {
        const size_t offset = firstCluster * trianglesPerCluster;
        const size_t first = part.firstTriangle + offset;
        if (ranges.empty() || ranges.back().first + ranges.back().count != first) ranges.push_back({first});
        ranges.back().count += std::min(clusterCount * trianglesPerCluster, part.triangleCount - offset);
    };
    for (size_t group = 0; group < part.clusterGroups.size(); ++group) {
        if (!frustum.touches(part.clusterGroups[group])) continue;
        const size_t first = group * clustersPerGroup;
        if (!finely) {
            append(first, clustersPerGroup);
            continue;
        }
        for (size_t cluster = first; cluster < std::min(first + clustersPerGroup, part.clusters.size()); ++cluster) {
            if (frustum.touches(part.clusters[cluster])) append(cluster, 1);
        }
    }
}

}  // namespace rl
