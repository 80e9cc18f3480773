#pragma once

#include "core/gl/gpu.hpp"

namespace rl {

/// Cube maps whose mip levels hold radiance convolved with ever rougher GGX lobes.
class FilteredCubes {
public:
    /// Only the levels that `maxRoughness` reaches are made.
    FilteredCubes(const gl::Gpu& gpu, int resolution, int count, float maxRoughness);

    /// Runs a pixel pass with a CUBE_OUTPUT on one level of some faces. A face's layer is 6 x cube + face.
    void fill(gl::Gpu& gpu, gl::Program& program, int level, gl::Layers layers, int cost) const;

    /// Fills the rough levels of some faces from level 0 of their cubes.
    void filter(gl::Gpu& gpu, gl::Layers layers, int taps) const;

    /// Sets the inputs of common/filtered_cubes.glsl.
    void bind(gl::Program& program) const;

    [[nodiscard]] gl::Texture& texture() { return texture_; }
    [[nodiscard]] const gl::Texture& texture() const { return texture_; }

private:
    float roughestLevel_;  ///< The level of roughness 1, whether or not it is made.
    gl::Texture texture_;
};

}  // namespace rl
