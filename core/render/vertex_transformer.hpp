#pragma once

#include "core/gl/gpu.hpp"
#include "core/render/mesh_rigs.hpp"
#include "core/render/vertex.hpp"

namespace rl {

/// Keeps the vertices of moving objects on the device at rest. It morphs, skins and transforms them there, into the
/// scene's world-space buffer. An object costs the processor only its matrices and morph weights in each frame.
class VertexTransformer {
public:
    /// A moving object, and where it lies in the world-space buffers.
    struct Placement {
        const Object* object = nullptr;
        size_t firstVertex = 0;
        size_t firstTriangle = 0;
    };

    /// Objects are numbered as in `placements`.
    VertexTransformer(const gl::Buffer<GpuVertex>& worldVertices, const gl::Buffer<uvec3>& worldTriangles,
                      const std::vector<Placement>& placements);

    void setPose(size_t index, const Object& object);

    /// Writes the world-space vertices of all the objects.
    void run(gl::Gpu& gpu);

private:
    /// Three texels, as surface/moving_objects.glsl reads them.
    struct Instance {
        int firstSource = 0;
        int firstVertex = 0;
        int firstTriangle = 0;
        int vertexCount = 0;
        MeshRigs::Rig rig;
        int weights = 0;  ///< In `poses_`, one texel for each morph target.
        /// In `poses_`, or -1 if it has no skin. `unskinned` comes first. Each has three rows and its handedness.
        int joints = -1;
    };

    struct Layout {
        explicit Layout(const std::vector<Placement>& placements);

        std::vector<Instance> instances;
        std::vector<GpuVertex> vertices;
        MeshRigs rigs;
        size_t poseTexels = 0;
    };

    VertexTransformer(const gl::Buffer<GpuVertex>& worldVertices, const gl::Buffer<uvec3>& worldTriangles,
                      const Layout& layout);

    std::vector<Instance> instances_;
    /// It begins with seven texels for each object: the columns of its transform and of its normal matrix.
    std::vector<vec4> poses_;
    size_t vertexCount_;
    bool deforms_;
    bool derivesNormals_;
    gl::Buffer<GpuVertex> source_;
    gl::Buffer<glm::uvec4> rigs_;
    gl::Buffer<Instance> instanceBuffer_;
    gl::Buffer<vec4> poseBuffer_;
    gl::Texture sourceTexels_;
    gl::Texture rigTexels_;
    gl::Texture instanceTexels_;
    gl::Texture poseTexels_;
    gl::Texture worldVertices_;
    gl::Texture worldTriangles_;
};

}  // namespace rl
