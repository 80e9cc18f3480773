#include "core/light/tracing/triangle_trees.hpp"

#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

std::array<size_t, 2> countStaticAndDynamic(const Scene& scene) {
    std::array<size_t, 2> counts{};
    for (const Object& object : scene.objects) counts[object.dynamic ? 1 : 0] += object.mesh.atRest()->triangles.size();
    return counts;
}

}  // namespace

TriangleTrees::TriangleTrees(const GpuScene& gpuScene, bool withBvh)
    : gpuScene_(gpuScene),
      triangleCounts_(countStaticAndDynamic(gpuScene.source())),
      triangles_(triangleCounts_[0] + triangleCounts_[1]),
      nodes_(Bvh::nodeCount(triangleCounts_[0]) + MovingBvh::nodeCount(triangleCounts_[1])),
      trees_(std::vector<Tree>(2)),
      triangleTexels_(triangles_),
      nodeTexels_(nodes_),
      vertexTexels_(gpuScene.geometry().vertices()) {
    if (withBvh) {
        buildBvh();
    } else {
        writeTriangles(false);
    }
    if (triangleCounts_[1] == 0) return;
    writeTriangles(true);
    moving_.emplace(gpuScene, static_cast<unsigned>(triangleCounts_[0]), nodes_, Bvh::nodeCount(triangleCounts_[0]));
}

std::vector<unsigned> TriangleTrees::firstTriangles(const Scene& scene) {
    std::array<size_t, 2> next{0, countStaticAndDynamic(scene)[0]};
    std::vector<unsigned> firsts;
    for (const Object& object : scene.objects) {
        firsts.push_back(static_cast<unsigned>(next[object.dynamic ? 1 : 0]));
        next[object.dynamic ? 1 : 0] += object.mesh.atRest()->triangles.size();
    }
    return firsts;
}

void TriangleTrees::buildBvh() {
    hasBvh_ = true;
    const Bvh bvh = Bvh::build(writeTriangles(false), 0);
    nodes_.write(0, bvh.nodes);
    describeTree(0, bvh.grid, {0, bvh.nodesPerCopy, bvh.nodes.size() > bvh.nodesPerCopy ? bvh.nodesPerCopy : 0, 0});
}

void TriangleTrees::refit() {
    if (!moving_) return;
    describeTree(1, moving_->refit(vertexTexels_, triangleTexels_, nodeTexels_),
                 {Bvh::nodeCount(triangleCounts_[0]), MovingBvh::nodeCount(triangleCounts_[1]), 0, 0});
}

void TriangleTrees::describeTree(size_t index, const Box& grid, glm::uvec4 layout) {
    const Tree tree{{grid.min, 0}, {Bvh::gridSteps / grid.size(), 0}, layout};
    trees_.write(index, {&tree, 1});
}

std::vector<Box> TriangleTrees::writeTriangles(bool dynamic) {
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
                 .flags = (scene.materials[object.material].showsBacks() ? 1U : 0U) | (object.castsShadow ? 2U : 0U),
                 .firstEdge = {b - a, 0},
                 .secondEdge = {c - a, 0},
                 .vertices = triangle + static_cast<unsigned>(gpuScene_.geometry().part(i).firstVertex),
                 .material = static_cast<unsigned>(object.material)});
            bounds.push_back({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
        }
    }
    triangles_.write(dynamic ? triangleCounts_[0] : 0, triangles);
    return bounds;
}

void TriangleTrees::bind(gl::Program& program) const {
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, trees_.name());
    program.set("uNodes", nodeTexels_).set("uTriangles", triangleTexels_).set("uVertices", vertexTexels_);
}

}  // namespace rl
