#include "core/light/tracing/triangle_trees.hpp"

#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

std::array<size_t, 2> countStaticAndDynamic(const Scene& scene) {
    std::array<size_t, 2> counts{};
    for (const Object& object : scene.objects) counts[object.dynamic ? 1 : 0] += object.mesh->triangles.size();
    return counts;
}

}  // namespace

TriangleTrees::TriangleTrees(const GpuScene& gpuScene, bool withBvh)
    : gpuScene_(gpuScene),
      hasBvh_(withBvh),
      triangleCounts_(countStaticAndDynamic(gpuScene.source())),
      triangles_(triangleCounts_[0] + triangleCounts_[1]),
      nodes_(Bvh::nodeCount(triangleCounts_[0]) + Bvh::nodeCount(triangleCounts_[1])),
      trees_(2),
      triangleTexels_(triangles_),
      nodeTexels_(nodes_),
      vertexTexels_(gpuScene.geometry().vertices()) {
    build(false);
}

std::vector<unsigned> TriangleTrees::firstTriangles(const Scene& scene) {
    std::array<size_t, 2> next{0, countStaticAndDynamic(scene)[0]};
    std::vector<unsigned> firsts;
    for (const Object& object : scene.objects) {
        firsts.push_back(static_cast<unsigned>(next[object.dynamic ? 1 : 0]));
        next[object.dynamic ? 1 : 0] += object.mesh->triangles.size();
    }
    return firsts;
}

void TriangleTrees::buildBvh() {
    hasBvh_ = true;
    build(false);
    if (gpuScene_.moves()) build(true);
}

void TriangleTrees::build(bool dynamic) {
    const Scene& scene = gpuScene_.source();
    std::vector<Triangle> triangles;
    std::vector<Box> bounds;
    triangles.reserve(triangleCounts_[dynamic ? 1 : 0]);
    bounds.reserve(triangles.capacity());
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const Object& object = scene.objects[i];
        if (object.dynamic != dynamic) continue;
        const WorldMesh mesh(object);
        for (const uvec3 triangle : mesh.triangles) {
            const auto [a, b, c] = mesh.corners(triangle);
            triangles.push_back(
                {.corner = a,
                 .flags = (scene.materials[object.material].doubleSided ? 1U : 0U) | (object.castsShadow ? 2U : 0U),
                 .firstEdge = {b - a, 0},
                 .secondEdge = {c - a, 0},
                 .vertices = triangle + static_cast<unsigned>(gpuScene_.geometry().part(i).firstVertex),
                 .material = static_cast<unsigned>(object.material)});
            bounds.push_back({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
        }
    }
    const size_t firstTriangle = dynamic ? triangleCounts_[0] : 0;
    triangles_.write(firstTriangle, triangles);
    if (!hasBvh_) return;

    const size_t firstNode = Bvh::nodeCount(firstTriangle);
    const Bvh bvh = Bvh::build(bounds, static_cast<unsigned>(firstTriangle));
    const unsigned copyStep = bvh.nodes.size() > bvh.nodesPerCopy ? bvh.nodesPerCopy : 0;
    const Tree tree{{bvh.grid.min, 0}, {65535.0F / bvh.grid.size(), 0}, {firstNode, bvh.nodesPerCopy, copyStep, 0}};
    nodes_.write(firstNode, bvh.nodes);
    trees_.write(dynamic ? 1 : 0, {&tree, 1});
}

void TriangleTrees::bind(gl::Program& program) const {
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, trees_.name());
    program.set("uNodes", nodeTexels_).set("uTriangles", triangleTexels_).set("uVertices", vertexTexels_);
}

}  // namespace rl
