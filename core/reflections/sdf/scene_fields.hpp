#pragma once

#include "core/reflections/sdf/sparse_field.hpp"
#include "core/render/gpu_scene.hpp"

namespace rl {

/// The scene as sparse fields on the device. One holds the static objects in focus, and a coarser one the rest of a
/// huge scene. Each dynamic object has its own, in its own space, which is made again only if the object deforms.
class SceneFields {
public:
    /// The moving facets and patches begin at a multiple of this, and so on a new row of a texture of their light.
    static constexpr unsigned perRow = 1024;

    /// `voxelBudget` is about how many voxels the static surfaces may take.
    SceneFields(const GpuScene& gpuScene, int voxelBudget);

    /// Follows the dynamic objects.
    void update();

    /// Sets the inputs of reflections/sdf/field.glsl.
    void bind(gl::Program& program) const;
    /// Sets `uFacets` and `uPatches` alone.
    void bindFacets(gl::Program& program) const;

    [[nodiscard]] const FieldCounts& staticCounts() const { return layout_.staticCounts; }
    [[nodiscard]] const FieldCounts& counts() const { return layout_.counts; }

private:
    /// One field's part of the arrays.
    struct Slot {
        FieldCounts first;
        FieldCounts room;
        std::optional<size_t> object;  ///< If it moves.
        bool mirrored = false;         ///< Whether the object was, when its triangles were numbered.
        mat4 toVoxels{1};
        glm::ivec3 size{0};
    };

    struct Layout {
        Layout(const GpuScene& gpuScene, int voxelBudget);
        void add(SparseField field, Slot slot, bool deforms);

        std::vector<unsigned> firstTriangles;
        float voxelsPerMover = 0;
        std::vector<Slot> slots;
        std::vector<SparseField> fields;  ///< Until they are uploaded.
        FieldCounts staticCounts;
        FieldCounts counts;
    };

    /// Four texels.
    struct Placement {
        glm::mat3x4 worldToVoxels;  ///< By rows.
        glm::ivec3 size;
        unsigned firstBrick;
    };

    template <class T>
    struct Array {
        /// It starts as zeros.
        explicit Array(size_t count) : buffer(std::vector<T>(std::max<size_t>(count, 1))), texels(buffer) {}

        gl::Buffer<T> buffer;
        gl::Texture texels;
    };

    void upload(const SparseField& field, Slot& slot);
    void place();

    const Scene& scene_;
    Layout layout_;
    Array<Placement> placements_;
    Array<SparseField::Brick> bricks_;
    Array<SparseField::Voxel> voxels_;
    Array<SparseField::Facet> facets_;
    Array<SparseField::Patch> patches_;
};

}  // namespace rl
