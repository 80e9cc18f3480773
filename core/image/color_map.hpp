#pragma once

#include "core/image/image.hpp"

namespace rl {

/// The colour of an error from 0 to 1, sRGB-encoded: black, through purple and orange, to pale yellow.
vec3 errorColor(float error);

/// A one-channel error map as RGB, on the fixed scale of `errorColor`.
Image8 heatMap(const ImageF& errors);

}  // namespace rl
