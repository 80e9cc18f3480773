#pragma once

#include <optional>
#include <vector>

#include "core/render/frustum.hpp"
#include "core/render/vertex_transformer.hpp"
#include "core/scene/deformation.hpp"

namespace rl {

struct TriangleRange {
    size_t first = 0;
    size_t count = 0;
};

/// Every object's triangles in one pair of buffers, in world space, for drawing and for ray hits alike. Any set of
/// objects can therefore be drawn in one call.
class Geometry {
public:
    /// Where one object lies in the buffers.
    struct Part {
        size_t firstVertex = 0;
        size_t firstTriangle = 0;
        size_t triangleCount = 0;
        Box bounds;
        /// The bounds of each 128 triangles in a row, and of each 64 such clusters, to cull a large object in pieces.
        std::vector<Box> clusters;
        std::vector<Box> clusterGroups;
    };

    Geometry(const gl::Gpu& gpu, const Scene& scene);

    /// Moves the dynamic objects. The bounds of one that deforms are then a little loose.
    void update(gl::Gpu& gpu, const Scene& scene);

    /// Appends the triangles of an object that may lie in view. Culling `finely`, by single clusters, pays only where
    /// the processor would have to transform them.
    void appendVisible(const Frustum& frustum, size_t object, bool finely, std::vector<TriangleRange>& ranges) const;

    /// Its attributes are those of surface/forward.vert.
    [[nodiscard]] GLuint vertexArray() const { return layout_.name(); }
    [[nodiscard]] const Part& part(size_t object) const { return parts_[object]; }
    [[nodiscard]] Box movingBounds() const;
    [[nodiscard]] size_t vertexCount() const { return parts_.back().firstVertex; }
    [[nodiscard]] const gl::Buffer<GpuVertex>& vertices() const { return vertices_; }
    [[nodiscard]] const gl::Buffer<uvec3>& triangles() const { return triangles_; }

private:
    struct DynamicPart {
        size_t object = 0;
        std::vector<bool> mirroring;  ///< Of its joints and its transform, when its triangles were last uploaded.
        std::vector<Box> clusters;    ///< In object space.
        std::optional<DeformedBounds> deformedBounds;
    };

    void uploadTriangles(const Object& object, const Part& part);
    void describeLayout();
    void addBatchingAttributes(const Scene& scene);

    std::vector<Part> parts_;  ///< One for each object, and a last that marks the end.
    gl::Buffer<GpuVertex> vertices_;
    gl::Buffer<uvec3> triangles_;
    std::optional<gl::Buffer<unsigned>> vertexMaterials_;
    std::optional<gl::Buffer<unsigned>> cubeFaces_;
    gl::Handle<gl::Kind::vertexArray> layout_;
    std::vector<DynamicPart> dynamicParts_;
    std::optional<VertexTransformer> transformer_;
};

}  // namespace rl
