#include "core/reflections/sdf/sparse_field.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_transform.hpp>
#include <ranges>

#include "core/reflections/sdf/voxel_triangle.hpp"

namespace rl {
namespace {

using glm::ivec3;
constexpr int brickSide = SparseField::brickSide;

/// One triangle's part in a facet.
struct FacetPart {
    uint64_t facet;  ///< The brick, the voxel in it and the axis, so that sorting puts them in the order of storage.
    unsigned triangle;
    VoxelTriangle::Piece piece;

    [[nodiscard]] size_t brick() const { return facet >> 8; }
    [[nodiscard]] unsigned voxelInBrick() const { return facet >> 2 & 63U; }
    [[nodiscard]] int axis() const { return static_cast<int>(facet & 3U); }
};

size_t brickIndex(ivec3 brick, ivec3 size) {
    const glm::u64vec3 at(brick);
    return (at.z * static_cast<size_t>(size.y) + at.y) * static_cast<size_t>(size.x) + at.x;
}

std::vector<FacetPart> cutIntoParts(std::span<const VoxelTriangle> triangles, ivec3 size, const Box& hole) {
    std::vector<FacetPart> parts;
    std::vector<VoxelTriangle::Piece> pieces;
    for (unsigned index = 0; index < triangles.size(); ++index) {
        pieces.clear();
        triangles[index].appendPieces(size * brickSide, pieces);
        for (const VoxelTriangle::Piece& piece : pieces) {
            if (!hole.empty() && hole.contains(piece.voxel) && hole.contains(piece.voxel + 1)) continue;
            const uvec3 within(piece.voxel % brickSide);
            const size_t voxel =
                64 * brickIndex(piece.voxel / brickSide, size) + (within.x + 4 * within.y + 16 * within.z);
            parts.push_back({4 * voxel + static_cast<size_t>(triangles[index].axis()), index, piece});
        }
    }
    std::ranges::stable_sort(parts, {}, &FacetPart::facet);
    return parts;
}

unsigned packPlane(vec3 plane) {
    const uvec3 steps(
        round(clamp(plane * vec3(511, 511, 512) + vec3(511, 511, 1024), vec3(0), vec3(1022, 1022, 2047))));
    return steps.x | steps.y << 10 | steps.z << 20 | 1U << 31;
}

/// Returns the facet and its plane, which is the mean of its parts'.
std::pair<SparseField::Facet, vec3> mergeParts(std::span<const FacetPart> parts, std::span<const FieldTriangle> sources,
                                               std::span<const VoxelTriangle> triangles) {
    // Glass must not open a hole in what it touches.
    const bool blended =
        std::ranges::all_of(parts, [&](const FacetPart& part) { return sources[part.triangle].blended; });
    SparseField::Facet facet;
    vec4 planes(0);
    std::array<float, 2> claims{};
    for (const FacetPart& part : parts) {
        const FieldTriangle& source = sources[part.triangle];
        const VoxelTriangle& triangle = triangles[part.triangle];
        if (source.blended != blended) continue;
        const vec3 plane = triangle.planeIn(part.piece.voxel);
        const auto cells = static_cast<float>(std::popcount(part.piece.outline));
        planes += cells * vec4(plane, 1);
        facet.flags |= part.piece.outline;
        for (const unsigned side : {0U, 1U}) {
            // A side shows a large part that lies toward it, and a triangle's front rather than its back.
            const bool isBack = triangle.facesAlongAxis() == (side == 1);
            const float claim = cells * std::exp2((side == 0 ? 4.0F : -4.0F) * plane.z) * (isBack ? 1.0F : 4.0F);
            if ((isBack && !source.doubleSided) || claim <= claims[side]) continue;
            claims[side] = claim;
            facet.flags = (facet.flags & ~(0x40000U << side)) | (isBack ? 0x50000U : 0x10000U) << side;
            facet.triangles[side] = source.number;
            facet.barycentrics[side] = triangle.barycentricsOf(part.piece);
        }
    }
    return {facet, vec3(planes) / planes.w};
}

/// Two sweeps over the grid, each of which takes the distances of the 13 neighbours that it has passed.
void measureDistances(std::vector<SparseField::Brick>& bricks, ivec3 size) {
    const ivec3 padded = size + 2;
    std::vector<uint8_t> distances(brickIndex(padded - 1, padded) + 1, 254);
    const auto forEachBrick = [&](int way, const auto& visit) {
        const ivec3 first = way > 0 ? ivec3(0) : size - 1;
        for (int z = 0; z < size.z; ++z) {
            for (int y = 0; y < size.y; ++y) {
                for (int x = 0; x < size.x; ++x) {
                    const ivec3 brick = first + way * ivec3(x, y, z);
                    visit(bricks[brickIndex(brick, size)], &distances[brickIndex(brick + 1, padded)]);
                }
            }
        }
    };
    for (const int way : {1, -1}) {
        std::array<int, 13> passed{};
        for (int i = 0; int& offset : passed) {
            offset = way * (((i / 9 - 1) * padded.y + i / 3 % 3 - 1) * padded.x + i % 3 - 1);
            ++i;
        }
        forEachBrick(way, [&](SparseField::Brick& brick, uint8_t* here) {
            int distance = brick.occupied == glm::uvec2(0) ? *here : 0;
            for (const int offset : passed) distance = std::min(distance, here[offset] + 1);
            brick.distance = *here = static_cast<uint8_t>(distance);
        });
    }
}

}  // namespace

SparseField::SparseField(std::span<const FieldTriangle> triangles, const Extent& extent, const FieldCounts& first) {
    if (triangles.empty()) return;
    // The odd margin keeps walls, which tend to lie on the bounds, from falling between two voxels.
    constexpr float margin = 1.37F;
    toVoxels = translate(scale(translate(mat4(1), vec3(margin)), vec3(1 / extent.voxelWidth)), -extent.bounds.min);
    size = ivec3(transformPoint(toVoxels, extent.bounds.max) + margin) / brickSide + 1;
    bricks.resize(brickIndex(size - 1, size) + 1);

    std::vector<VoxelTriangle> placed;
    placed.reserve(triangles.size());
    for (const FieldTriangle& triangle : triangles) {
        std::array<vec3, 3> corners = triangle.corners;
        for (vec3& corner : corners) corner = transformPoint(toVoxels, corner);
        placed.emplace_back(corners);
    }
    const std::vector<FacetPart> parts =
        cutIntoParts(placed, size, extent.hole.empty() ? Box{} : transformBox(toVoxels, extent.hole));

    std::array<size_t, 12> patchesOfBrick{};  // By axis and layer, each as its index plus one.
    const auto sameFacet = [](const FacetPart& a, const FacetPart& b) { return a.facet == b.facet; };
    for (const std::span<const FacetPart> ofFacet : std::views::chunk_by(parts, sameFacet)) {
        const FacetPart& place = ofFacet.front();
        const FieldCounts next = first + counts();
        Brick& brick = bricks[place.brick()];
        if (brick.occupied == glm::uvec2(0)) {
            brick.firstVoxel = next.voxels;
            patchesOfBrick = {};
        }
        unsigned& word = brick.occupied[static_cast<int>(place.voxelInBrick() / 32)];
        if (const unsigned bit = 1U << place.voxelInBrick() % 32; (word & bit) == 0) {
            word |= bit;
            voxels.push_back({.firstFacet = next.facets});
        }
        size_t& patch = patchesOfBrick.at(static_cast<size_t>(place.axis()) * 4 +
                                          static_cast<size_t>(place.piece.voxel[place.axis()] % brickSide));
        if (patch == 0) {
            patches.emplace_back();
            patch = patches.size();
        }
        *std::ranges::find(patches[patch - 1], 0U) = next.facets + 1;

        const auto [facet, plane] = mergeParts(ofFacet, triangles, placed);
        facets.emplace_back(facet).patch = first.patches + static_cast<unsigned>(patch) - 1;
        voxels.back().planes[place.axis()] = packPlane(plane);
    }
    measureDistances(bricks, size);
}

FieldCounts SparseField::counts() const {
    return {static_cast<unsigned>(bricks.size()), static_cast<unsigned>(voxels.size()),
            static_cast<unsigned>(facets.size()), static_cast<unsigned>(patches.size())};
}

}  // namespace rl
