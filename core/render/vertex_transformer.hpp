#pragma once

#include "core/gl/gpu.hpp"
#include "core/render/vertex.hpp"

namespace rl {

/// Keeps the vertices of moving objects on the device in object space, and transforms them there into the scene's
/// world-space buffer. A rigid object then costs the processor one matrix a frame.
class VertexTransformer {
public:
    /// Where one object's vertices lie in the world-space buffer.
    struct Range {
        size_t first = 0;
        size_t count = 0;
    };

    /// Objects are numbered as in `ranges`.
    VertexTransformer(const gl::Buffer<GpuVertex>& worldVertices, const std::vector<Range>& ranges);

    void setVertices(size_t object, const std::vector<GpuVertex>& objectSpace);
    void setTransform(size_t index, const Object& object);

    /// Writes the world-space vertices of all the objects.
    void run(gl::Gpu& gpu);

private:
    /// Eight texels, as surface/transform_vertices.comp reads them.
    struct Instance {
        unsigned firstSource = 0;
        unsigned firstDestination = 0;
        float handedness = 1;
        float unused = 0;
        mat4 toWorld{1};
        glm::mat3x4 normalToWorld{1};
    };

    std::vector<Instance> instances_;
    size_t vertexCount_;
    gl::Buffer<GpuVertex> source_;
    gl::Buffer<Instance> instanceBuffer_;
    gl::Texture sourceTexels_;
    gl::Texture instanceTexels_;
    gl::Texture destinationTexels_;
};

}  // namespace rl
