#include "core/reflections/sdf/voxel_triangle.hpp"

#include <algorithm>

namespace rl {
namespace {

constexpr unsigned wholeOutline = 0xffff;
constexpr float halfCell = 0.125F;

/// From the corner of its column.
vec2 outlineCellCenter(unsigned cell) { return 2 * halfCell * vec2(cell % 4, cell / 4) + halfCell; }

}  // namespace

VoxelTriangle::VoxelTriangle(const std::array<vec3, 3>& corners) {
    const vec3 facing = abs(areaVector(corners));
    axis_ = facing.y >= std::max(facing.x, facing.z) ? 1 : facing.x >= facing.z ? 0 : 2;
    first_ = upright(corners[0]);
    for (const vec3 corner : corners) bounds_.add(upright(corner));
    const vec3 second = upright(corners[1]) - first_;
    const vec3 third = upright(corners[2]) - first_;
    const vec3 normal = cross(second, third);
    if (!std::isnormal(normal.z)) return;
    twiceArea_ = normal.z;
    slopes_ = -vec2(normal) / normal.z;
    weightsPerU_ = vec3(second.y - third.y, third.y, -second.y) / twiceArea_;
    weightsPerV_ = vec3(third.x - second.x, -third.x, second.x) / twiceArea_;
}

vec3 VoxelTriangle::weightsAt(vec2 point) const {
    return vec3(1, 0, 0) + (point.x - first_.x) * weightsPerU_ + (point.y - first_.y) * weightsPerV_;
}

std::array<unsigned, 4> VoxelTriangle::outlinesIn(ivec2 column, int lowest) const {
    const vec3 slack = halfCell * (abs(weightsPerU_) + abs(weightsPerV_));
    const float rise = halfCell * (std::abs(slopes_.x) + std::abs(slopes_.y));
    const auto layerAt = [&](float height) {
        const float layer = std::clamp(height, bounds_.min.z, bounds_.max.z) - static_cast<float>(lowest);
        return static_cast<size_t>(std::clamp(layer, 0.0F, 3.0F));
    };
    std::array<unsigned, 4> outlines{};
    const vec2 middle = vec2(column) + 0.5F;
    if (all(greaterThan(weightsAt(middle), 4.0F * slack)) && layerAt(heightAt(middle) + 4 * rise) == 0)
        return {wholeOutline};
    // Any cell that the triangle touches counts, so that no crack opens between it and the next.
    for (unsigned cell = 0; cell < 16; ++cell) {
        const vec2 center = vec2(column) + outlineCellCenter(cell);
        const vec2 outside = abs(center - clamp(center, vec2(bounds_.min), vec2(bounds_.max)));
        if (std::max(outside.x, outside.y) > halfCell || any(lessThan(weightsAt(center), -slack))) continue;
        outlines[layerAt(heightAt(center) - rise)] |= 1U << cell;
        outlines[layerAt(heightAt(center) + rise)] |= 1U << cell;
    }
    return outlines;
}

void VoxelTriangle::appendPieces(glm::ivec3 size, std::vector<Piece>& pieces) const {
    const vec3 limit = upright(size);
    if (twiceArea_ == 0 || any(lessThan(bounds_.max, vec3(0))) || any(greaterThanEqual(bounds_.min, limit))) return;
    const ivec2 first(glm::max(vec2(bounds_.min), 0.0F));
    const ivec2 last(glm::min(vec2(bounds_.max), vec2(limit) - 1.0F));
    const vec3 slack = 0.5F * (abs(weightsPerU_) + abs(weightsPerV_));
    const float rise = 0.5F * (std::abs(slopes_.x) + std::abs(slopes_.y));
    for (int v = first.y; v <= last.y; ++v) {
        for (int u = first.x; u <= last.x; ++u) {
            const vec2 middle = vec2(u, v) + 0.5F;
            if (any(lessThan(weightsAt(middle), -slack))) continue;
            const float bottom = std::clamp(heightAt(middle) - rise, bounds_.min.z, bounds_.max.z);
            if (bottom < -3 || bottom >= limit.z) continue;
            glm::ivec3 voxel;
            voxel[(axis_ + 1) % 3] = u;
            voxel[(axis_ + 2) % 3] = v;
            voxel[axis_] = static_cast<int>(std::floor(bottom));
            for (const unsigned outline : outlinesIn({u, v}, voxel[axis_])) {
                if (outline != 0 && voxel[axis_] >= 0 && voxel[axis_] < size[axis_]) pieces.push_back({voxel, outline});
                ++voxel[axis_];
            }
        }
    }
}

vec3 VoxelTriangle::planeIn(glm::ivec3 voxel) const {
    const vec3 center = upright(vec3(voxel) + 0.5F);
    return {slopes_, heightAt(center) - center.z};
}

vec2 VoxelTriangle::barycentricsOf(const Piece& piece) const {
    vec3 sum(0);
    for (unsigned cell = 0; cell < 16; ++cell) {
        if ((piece.outline >> cell & 1U) != 0) sum += vec3(outlineCellCenter(cell), 1);
    }
    const vec3 weights = glm::max(weightsAt(vec2(upright(piece.voxel)) + vec2(sum) / sum.z), 1e-9F);
    return vec2(weights.y, weights.z) / (weights.x + weights.y + weights.z);
}

}  // namespace rl
