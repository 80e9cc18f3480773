#pragma once

#include "core/render/gpu_scene.hpp"

namespace rl {

/// The BVH of the dynamic objects. Its shape is built once: a tree over the objects, whose leaves are each object's
/// own tree. In each frame a shader fits its boxes to the moved vertices, from the leaves upward (Karras 2012).
class MovingBvh {
public:
    /// Its triangles are numbered from `firstTriangle`. Its nodes are written to `nodes`, from `firstNode` on.
    MovingBvh(const GpuScene& gpuScene, unsigned firstTriangle, gl::Buffer<glm::uvec4>& nodes, size_t firstNode);

    static size_t nodeCount(size_t triangles) { return triangles == 0 ? 0 : 2 * triangles - 1; }

    /// Rewrites the moving triangles and the boxes of the nodes. Returns the grid that the boxes are measured on.
    Box refit(const gl::Texture& vertices, const gl::Texture& triangles, const gl::Texture& nodes) const;

private:
    struct Shape;

    MovingBvh(const GpuScene& gpuScene, const Shape& shape, gl::Buffer<glm::uvec4>& nodes, size_t firstNode);

    const GpuScene& gpuScene_;
    int firstTriangle_;
    int firstNode_;
    size_t triangleCount_;
    gl::Buffer<glm::uvec2> leaves_;  ///< For each triangle: its node, and its number in the scene's geometry.
    gl::Buffer<unsigned> parents_;
    gl::Buffer<unsigned> visits_;
    gl::Texture leafTexels_;
    gl::Texture parentTexels_;
    gl::Texture visitTexels_;
    gl::Texture cornerTexels_;
};

}  // namespace rl
