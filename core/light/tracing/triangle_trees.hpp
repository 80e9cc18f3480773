#pragma once

#include "core/light/tracing/bvh.hpp"
#include "core/light/tracing/moving_bvh.hpp"

namespace rl {

/// The scene's triangles on the device, under two BVHs: one for the static objects, and one, refitted in each
/// frame, for those that move.
class TriangleTrees {
public:
    /// Without the static BVH, shaders can read the triangles, but cannot trace rays.
    TriangleTrees(const GpuScene& gpuScene, bool withBvh);

    /// The number of each object's first triangle. Those of the static objects come first.
    static std::vector<unsigned> firstTriangles(const Scene& scene);

    void buildBvh();
    [[nodiscard]] bool hasBvh() const { return hasBvh_; }

    /// Call it after the scene has moved its dynamic objects.
    void refit();

    /// Sets the inputs of tracing/traverse.glsl.
    void bind(gl::Program& program) const;

private:
    /// Four texels.
    struct Triangle {
        vec3 corner;
        unsigned flags;  ///< 1 if it is double-sided, plus 2 if it casts shadows.
        vec4 firstEdge;
        vec4 secondEdge;
        uvec3 vertices;
        unsigned material;
    };

    struct Tree {
        vec4 gridOrigin;
        vec4 gridScale;
        glm::uvec4 layout;  ///< First node, nodes in a copy, and the step from copy to copy.
    };

    /// Returns their bounds.
    std::vector<Box> writeTriangles(bool dynamic);
    void describeTree(size_t index, const Box& grid, glm::uvec4 layout);

    const GpuScene& gpuScene_;
    bool hasBvh_ = false;
    std::array<size_t, 2> triangleCounts_;
    gl::Buffer<Triangle> triangles_;
    gl::Buffer<glm::uvec4> nodes_;
    gl::Buffer<Tree> trees_;
    gl::Texture triangleTexels_;
    gl::Texture nodeTexels_;
    gl::Texture vertexTexels_;
    std::optional<MovingBvh> moving_;
};

}  // namespace rl
