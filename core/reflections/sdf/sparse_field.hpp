#pragma once

#include <span>
#include <vector>

#include "core/base/math.hpp"

namespace rl {

struct FieldTriangle {
    std::array<vec3, 3> corners;
    unsigned number = 0;  ///< As TriangleTrees numbers it.
    bool doubleSided = false;
    bool blended = false;
};

/// How many of each part a field has, or where its parts begin in arrays that several fields share.
struct FieldCounts {
    unsigned bricks = 0;
    unsigned voxels = 0;
    unsigned facets = 0;
    unsigned patches = 0;

    friend FieldCounts operator+(const FieldCounts& a, const FieldCounts& b) {
        return {a.bricks + b.bricks, a.voxels + b.voxels, a.facets + b.facets, a.patches + b.patches};
    }
    [[nodiscard]] bool fitsIn(const FieldCounts& room) const {
        return bricks <= room.bricks && voxels <= room.voxels && facets <= room.facets && patches <= room.patches;
    }
};

/// A sparse distance field, as reflections/sdf/field.glsl walks it.
///
/// A grid of bricks holds the distance to the nearest surface. A brick at a surface has 4x4x4 voxels, of which only
/// those that the surface meets are stored. There the distance is linear: a voxel has a facet for each axis that its
/// surfaces face along, so that corners stay closed. A facet is a plane with a mask of 4x4 cells for its outline, and
/// each of its sides stands for one point of a triangle, whose light it shows.
struct SparseField {
    static constexpr int brickSide = 4;

    struct Brick {
        glm::uvec2 occupied{0};  ///< A bit for each voxel, with x running fastest.
        unsigned firstVoxel = 0;
        unsigned distance = 0;  ///< In bricks, along the axis on which it is greatest.
    };

    struct Voxel {
        uvec3 planes{0};  ///< For each axis: two slopes of 10 bits, an offset of 11, and whether there is a facet.
        unsigned firstFacet = 0;
    };

    /// Its first side looks along its axis, and its second against it.
    struct Facet {
        /// The outline in 16 bits. Then two bits for the sides that show, and two for those that are a triangle's back.
        unsigned flags = 0;
        unsigned patch = 0;
        std::array<unsigned, 2> triangles{};
        std::array<vec2, 2> barycentrics{};
    };

    /// The facets of one axis in one layer of a brick, whose mean light a wide cone sees. Each is its index plus one.
    using Patch = std::array<unsigned, 16>;

    struct Extent {
        Box bounds;
        float voxelWidth = 1;
        Box hole;  ///< A finer field covers this, so it is left empty.
    };

    /// Its indices count from `first`.
    SparseField(std::span<const FieldTriangle> triangles, const Extent& extent, const FieldCounts& first);

    [[nodiscard]] FieldCounts counts() const;

    mat4 toVoxels{1};
    glm::ivec3 size{0};  ///< In bricks.
    std::vector<Brick> bricks;
    std::vector<Voxel> voxels;
    std::vector<Facet> facets;
    std::vector<Patch> patches;
};

}  // namespace rl
