#pragma once

#include <vector>

#include "core/render/frustum.hpp"

namespace rl {

/// Every object's triangles in one pair of buffers, in world space, for drawing and for ray hits alike.
class Geometry {
public:
    /// Four texels when read through a texture; see tracing/hit.glsl.
    struct Vertex {
        vec3 position;
        float u;
        vec3 normal;
        float v;
        vec4 tangent;
        vec2 secondUv;
        glm::uvec2 color;  ///< RGBA as half floats.
    };

    /// Where one object lies in the buffers.
    struct Part {
        size_t firstVertex = 0;
        size_t firstTriangle = 0;
        size_t triangleCount = 0;
        Box bounds;
        std::vector<Box>
            runs;  ///< The bounds of each few hundred triangles in a row, to cull a large object piece by piece.
    };

    explicit Geometry(const Scene& scene);

    /// Uploads the dynamic objects again.
    void update(const Scene& scene);

    /// The triangles of an object that may lie in view, in their own order.
    [[nodiscard]] std::vector<gl::TriangleRange> trianglesIn(const Frustum& frustum, size_t object) const;
    void draw(gl::Program& program, std::span<const gl::TriangleRange> triangles) const {
        program.drawTriangles(layout_, triangles);
    }

    [[nodiscard]] const Part& part(size_t object) const { return parts_[object]; }
    [[nodiscard]] size_t vertexCount() const { return parts_.back().firstVertex; }
    [[nodiscard]] const gl::Buffer<Vertex>& vertices() const { return vertices_; }

private:
    void upload(const Object& object, Part& part);

    std::vector<Part> parts_;  ///< One for each object, and a last that marks the end.
    gl::Buffer<Vertex> vertices_;
    gl::Buffer<uvec3> triangles_;
    gl::Handle<gl::Kind::vertexArray> layout_;
};

}  // namespace rl
