#pragma once

#include "core/light/radiosity/lightmap_space.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {

/// A patch of an object that is projected along a world axis onto a rectangle of texels. The centres of the outermost
/// texels lie on the patch's bounds, so bilinear filtering never reads beyond the rectangle.
struct Chart {
    /// The point of the surface that a texel takes its light from: the nearest to the texel's centre.
    struct Sample {
        int triangle = -1;  ///< Of the object. It is -1 if no triangle reads the texel.
        vec2 barycentric{0};
        vec3 position{0};
    };

    /// The two world axes that the texels run along.
    [[nodiscard]] ivec2 axes() const { return {axis == 0 ? 2 : 0, axis == 1 ? 2 : 1}; }
    [[nodiscard]] vec2 project(vec3 point) const { return {point[axes().x], point[axes().y]}; }
    /// From lightmap space to texels, with the first texel's centre at zero.
    [[nodiscard]] vec2 toTexels(vec3 point) const { return project(point) * scale + offset; }
    [[nodiscard]] size_t indexOf(ivec2 texel) const { return static_cast<size_t>(texel.y) * size.x + texel.x; }

    int axis = 0;
    ivec2 size{1};
    vec2 scale{0};
    vec2 offset{0};
    std::vector<unsigned> triangles;
    std::vector<Sample> samples;  ///< One for each texel, row by row.
};

/// Puts each triangle into one chart. `texelSize` is in lightmap space. Patches that are smaller than a texel share
/// one with their neighbours, so that fine detail costs no more than the space that it fills.
std::vector<Chart> makeCharts(const WorldMesh& mesh, const LightmapSpace& space, float texelSize);

}  // namespace rl
