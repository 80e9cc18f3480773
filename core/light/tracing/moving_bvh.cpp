#include "core/light/tracing/moving_bvh.hpp"

#include "core/gl/for_each_item.hpp"
#include "core/light/tracing/bvh.hpp"

namespace rl {

/// The nodes in depth-first order, as in `Bvh`, but without their boxes.
struct MovingBvh::Shape {
    Shape(const GpuScene& gpuScene, unsigned first) : firstTriangle(first) {
        const std::vector<Object>& objects = gpuScene.source().objects;
        std::vector<size_t> moving;
        std::vector<unsigned> firstLeaves;
        std::vector<Box> objectBounds;
        for (size_t i = 0; i < objects.size(); ++i) {
            const Geometry::Part& part = gpuScene.geometry().part(i);
            if (!objects[i].dynamic || part.triangleCount == 0) continue;
            moving.push_back(i);
            firstLeaves.push_back(static_cast<unsigned>(leaves.size()));
            objectBounds.push_back(bounds(objects[i]));
            for (size_t j = 0; j < part.triangleCount; ++j) leaves.emplace_back(0, part.firstTriangle + j);
        }
        append(Bvh::build(objectBounds, 0), 0, 0, [&](unsigned object, unsigned above) {
            const Bvh own = Bvh::build(triangleBounds(*objects[moving[object]].mesh.atRest()), firstLeaves[object]);
            append(own, 0, above, [&](unsigned leaf, unsigned parent) {
                leaves[leaf].x = addNode(parent);
                nodes.back().w = Bvh::leafBit | (firstTriangle + leaf);
            });
        });
    }

    static std::vector<Box> triangleBounds(const Mesh& mesh) {
        std::vector<Box> boxes(mesh.triangles.size());
        for (size_t i = 0; i < boxes.size(); ++i) {
            for (int corner = 0; corner < 3; ++corner) boxes[i].add(mesh.positions[mesh.triangles[i][corner]]);
        }
        return boxes;
    }

    unsigned addNode(unsigned parent) {
        parents.push_back(parent);
        nodes.emplace_back(0);
        return static_cast<unsigned>(nodes.size() - 1);
    }

    /// Copies the subtree at `node`, with `appendLeaf(number, parent)` in place of each leaf. Returns the next node.
    size_t append(const Bvh& tree, size_t node, unsigned parent,
                  const std::function<void(unsigned, unsigned)>& appendLeaf) {
        if (const unsigned link = tree.nodes[node].w; (link & Bvh::leafBit) != 0) {
            appendLeaf(link & ~Bvh::leafBit, parent);
            return node + 1;
        }
        const unsigned copy = addNode(parent);
        const size_t next = append(tree, append(tree, node + 1, copy, appendLeaf), copy, appendLeaf);
        nodes[copy].w = static_cast<unsigned>(nodes.size()) - copy;
        return next;
    }

    unsigned firstTriangle;
    std::vector<glm::uvec4> nodes;
    std::vector<unsigned> parents;
    std::vector<glm::uvec2> leaves;
};

MovingBvh::MovingBvh(const GpuScene& gpuScene, unsigned firstTriangle, gl::Buffer<glm::uvec4>& nodes, size_t firstNode)
    : MovingBvh(gpuScene, Shape(gpuScene, firstTriangle), nodes, firstNode) {}

MovingBvh::MovingBvh(const GpuScene& gpuScene, const Shape& shape, gl::Buffer<glm::uvec4>& nodes, size_t firstNode)
    : gpuScene_(gpuScene),
      firstTriangle_(static_cast<int>(shape.firstTriangle)),
      firstNode_(static_cast<int>(firstNode)),
      triangleCount_(shape.leaves.size()),
      leaves_(shape.leaves),
      parents_(shape.parents),
      visits_(std::vector(shape.nodes.size(), 0U)),
      leafTexels_(leaves_),
      parentTexels_(parents_),
      visitTexels_(visits_),
      cornerTexels_(gpuScene.geometry().triangles()) {
    nodes.write(firstNode, shape.nodes);
}

Box MovingBvh::refit(const gl::Texture& vertices, const gl::Texture& triangles, const gl::Texture& nodes) const {
    const Box grid = Bvh::gridAround(gpuScene_.geometry().movingBounds());
    gl::Program& program = gpuScene_.gpu()
                               .compute("tracing/refit.comp")
                               .set("uVertices", vertices)
                               .set("uCorners", cornerTexels_)
                               .set("uLeaves", leafTexels_)
                               .set("uParents", parentTexels_)
                               .set("uFirstTriangle", firstTriangle_)
                               .set("uFirstNode", firstNode_)
                               .set("uGridOrigin", grid.min)
                               .set("uGridScale", Bvh::gridSteps / grid.size());
    constexpr size_t texelsWritten = 6;  // A triangle's four, and two nodes.
    gl::forEachItem(gpuScene_.gpu(), program, triangleCount_, texelsWritten * sizeof(vec4),
                    {&triangles, &nodes, &visitTexels_});
    return grid;
}

}  // namespace rl
