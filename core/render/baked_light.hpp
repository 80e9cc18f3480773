#pragma once

#include <optional>

#include "core/gl/program.hpp"

namespace rl {

/// The inputs of surface/baked_light.glsl, which core/light/radiosity makes.
struct BakedLight {
    struct Grid {
        gl::Texture texels;
        vec4 place;  ///< The first point and the spacing, in lightmap space.
        vec3 size;
    };

    BakedLight(const std::vector<vec4>& chartOfEachVertex, ivec2 atlasSize, GLenum radianceFormat);

    void bind(gl::Program& program) const;

    gl::Buffer<vec4> vertexCharts;
    gl::Texture vertexChartTexels;
    gl::Texture lightmap;
    gl::Texture gradients;
    gl::Texture cuts;
    int backOffset = 0;
    std::array<vec4, 2> core{};
    bool fallsOff = false;     ///< Whether any static surface lies outside the core.
    std::optional<Grid> grid;  ///< For moving objects.
};

}  // namespace rl
