#pragma once

#include "core/base/math.hpp"

namespace rl {

/// One path for each texel of a batch. Many such samples, with `index` counting up, converge to the true light.
struct PathSample {
    unsigned index = 0;
    unsigned count = 1;  ///< How many there will be. Neighbouring texels share them out, so that their errors cancel.
    unsigned seed = 0;
    int bounces = 64;  ///< The most surfaces that scatter a path, up to 500. With 0, it finds only what they emit.
    /// Smoother surfaces are made this rough, if any in the scene is rough. It trades caustics for less noise.
    float leastRoughness = 0;
    ivec2 firstPixel{0};  ///< Where the batch lies in a larger one that is traced in parts.
};

}  // namespace rl
