#pragma once

#include "core/render/gpu_scene.hpp"

namespace rl {

/// Where the environment's light comes from. The octahedral map of all directions is cut into 16 x 16 bins, and each
/// bin into texels. Both are numbered in Morton order.
struct SkyTable {
    static constexpr int binLevels = 4;
    static constexpr size_t binCount = 256;

    struct Bin {
        float power = 0;      ///< Luminance times solid angle.
        vec2 peak{0};         ///< The brightest place in it, from 0 to 1.
        float peakShare = 0;  ///< The share of its power that is in texels far brighter than the sky's mean.
    };

    /// It waits for the device.
    explicit SkyTable(const GpuScene& gpuScene);

    /// The direction of a place in a bin, from 0 to 1.
    static vec3 direction(size_t bin, vec2 place);

    static std::array<size_t, 4> neighbours(size_t bin);

    std::optional<vec3> even;  ///< The radiance, if it is the same in every direction.
    std::array<Bin, binCount> bins;
    float power = 0;
    /// The levels of the quadtree below the bins. There are none if the sky is nearly even.
    int detailLevels = 0;
    std::vector<vec4> detail;  ///< A quadtree in which the texels of each bin add up to 1.
};

}  // namespace rl
