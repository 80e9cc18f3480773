#pragma once

#include <vector>

#include "core/base/math.hpp"

namespace rl {

/// A bounding volume hierarchy that a shader walks without a stack; see tracing/traverse.glsl.
///
/// Nodes are in depth-first order, so a ray that hits one goes on to the next. Each is one 16-byte texel: x, y and
/// z hold the box as two 16-bit grid coordinates, and w is the triangle of a leaf (with the top bit set), or the
/// number of nodes that a miss skips.
struct Bvh {
    static constexpr unsigned leafBit = 1U << 31U;
    static constexpr float gridSteps = 65535;

    /// One copy of the tree for each octant of ray directions, with the nearer child first. A large tree has a
    /// single copy, to save memory.
    std::vector<glm::uvec4> nodes;
    unsigned nodesPerCopy = 0;
    Box grid;  ///< What grid coordinates 0 and 65535 stand for.

    /// Leaves are numbered from `firstTriangle`, in the order of `triangleBounds`.
    static Bvh build(const std::vector<Box>& triangleBounds, unsigned firstTriangle);

    static size_t nodeCount(size_t triangles);
    static Box gridAround(const Box& bounds);
};

}  // namespace rl
