#pragma once

#include <vector>

#include "core/base/math.hpp"

namespace rl {

/// A triangle in voxel units, as a height along the axis that it faces most, over the next two axes.
class VoxelTriangle {
public:
    /// The part of it that lies in one voxel.
    struct Piece {
        glm::ivec3 voxel;
        unsigned outline;  ///< A bit for each of 4x4 cells that it touches.
    };

    explicit VoxelTriangle(const std::array<vec3, 3>& corners);

    /// Appends those within a grid of `size` voxels. A triangle without area has none.
    void appendPieces(glm::ivec3 size, std::vector<Piece>& pieces) const;

    [[nodiscard]] int axis() const { return axis_; }
    [[nodiscard]] bool facesAlongAxis() const { return twiceArea_ > 0; }
    /// Its two slopes, and its height over the voxel's centre.
    [[nodiscard]] vec3 planeIn(glm::ivec3 voxel) const;
    /// The weights of the second and the third corner, for a point of the triangle near the middle of a piece.
    [[nodiscard]] vec2 barycentricsOf(const Piece& piece) const;

private:
    /// The two axes across come first, and then the height.
    [[nodiscard]] vec3 upright(vec3 v) const { return {v[(axis_ + 1) % 3], v[(axis_ + 2) % 3], v[axis_]}; }
    [[nodiscard]] vec3 weightsAt(vec2 point) const;
    [[nodiscard]] float heightAt(vec2 point) const { return first_.z + dot(slopes_, point - vec2(first_)); }
    /// The outlines in a column's layers, from `lowest` up.
    [[nodiscard]] std::array<unsigned, 4> outlinesIn(ivec2 column, int lowest) const;

    int axis_ = 0;
    vec3 first_{0};
    Box bounds_;
    float twiceArea_ = 0;
    vec2 slopes_{0};
    vec3 weightsPerU_{0};
    vec3 weightsPerV_{0};
};

}  // namespace rl
