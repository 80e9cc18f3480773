#pragma once

#include "core/light/tracing/bvh.hpp"
#include "core/render/gpu_scene.hpp"

namespace rl {

/// The scene's triangles on the device, under two BVHs: one for the static objects, and one, rebuilt in each
/// frame, for those that move.
class TriangleTrees {
public:
    explicit TriangleTrees(const GpuScene& gpuScene);

    void rebuildDynamic() { build(true); }

    /// Sets the inputs of tracing/traverse.glsl.
    void bind(gl::Program& program) const;

private:
    /// Four texels.
    struct Triangle {
        vec3 corner;
        unsigned doubleSided;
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

    void build(bool dynamic);

    const GpuScene& gpuScene_;
    std::array<size_t, 2> triangleCounts_;
    gl::Buffer<Triangle> triangles_;
    gl::Buffer<glm::uvec4> nodes_;
    gl::Buffer<Tree> trees_;
    gl::Texture triangleTexels_;
    gl::Texture nodeTexels_;
    gl::Texture vertexTexels_;
};

}  // namespace rl
