#pragma once

#include "core/gl/gpu.hpp"

namespace rl {

/// Cube maps whose mip levels hold radiance convolved with ever rougher GGX lobes.
class FilteredCubes {
public:
    static constexpr int mostTaps = 128;

    /// Only the levels that `maxRoughness` reaches are made. The first of them takes `taps` for each texel, and each
    /// further one twice as many.
    FilteredCubes(const gl::Gpu& gpu, int resolution, int count, float maxRoughness, int taps);

    /// Runs a pixel pass with a CUBE_OUTPUT on one level of some faces. A face's layer is 6 x cube + face.
    void fill(gl::Gpu& gpu, gl::Program& program, int level, gl::Layers layers, int cost) const;

    /// Fills the rough levels of some whole cubes from their level 0.
    void filter(gl::Gpu& gpu, gl::Layers layers) const;

    /// Sets the inputs of common/filtered_cubes.glsl.
    void bind(gl::Program& program) const;

    [[nodiscard]] gl::Texture& texture() { return texture_; }
    [[nodiscard]] const gl::Texture& texture() const { return texture_; }

private:
    struct Kernels;

    float roughestLevel_;  ///< The level of roughness 1, whether or not it is made.
    gl::Texture texture_;
    std::shared_ptr<const Kernels> kernels_;
};

}  // namespace rl
