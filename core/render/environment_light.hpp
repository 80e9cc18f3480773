#pragma once

#include <array>

#include "core/render/filtered_cubes.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// The light from far away: a cube map for backgrounds and reflections, and its irradiance for diffuse surfaces.
class EnvironmentLight {
public:
    EnvironmentLight(gl::Gpu& gpu, const Environment& environment, float maxRoughness);

    [[nodiscard]] const FilteredCubes& cube() const { return cube_; }

    /// Nine spherical harmonics whose sum is the radiance of a white matte surface; see surface/lighting.glsl.
    [[nodiscard]] const std::array<vec4, 9>& ambient() const { return ambient_; }

private:
    EnvironmentLight(gl::Gpu& gpu, const Environment& environment, const ImageF& map, float maxRoughness);

    FilteredCubes cube_;
    std::array<vec4, 9> ambient_;
};

}  // namespace rl
