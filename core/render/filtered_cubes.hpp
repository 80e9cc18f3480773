#pragma once

#include "core/gl/gpu.hpp"

namespace rl {

/// Cube maps whose mip levels hold radiance convolved with ever rougher GGX lobes.
class FilteredCubes {
public:
    /// Only the levels that `maxRoughness` reaches are made.
    FilteredCubes(const gl::Gpu& gpu, int resolution, int count, float maxRoughness);

    /// Fills the rough levels of a face from level 0 of its cube. `layer` is 6 x cube + face.
    void filter(gl::Gpu& gpu, int firstLayer, int layerCount, int taps) const;

    /// Sets the inputs of common/filtered_cubes.glsl.
    void bind(gl::Program& program) const;

    [[nodiscard]] gl::Texture& texture() { return texture_; }

private:
    float roughestLevel_;  ///< The level of roughness 1, whether or not it is made.
    gl::Texture texture_;
};

}  // namespace rl
