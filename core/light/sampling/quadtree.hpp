#pragma once

#include <span>
#include <vector>

#include "core/base/math.hpp"

namespace rl {

/// The texels of a tree that sampling/quadtree.glsl draws leaves from, root first. Each holds the weights of a node's
/// four children. The number of leaves is a power of 4.
std::vector<vec4> quadtreeOf(std::span<const float> leaves);

/// Scales weights so that they add up to `total`, unless all are 0. Returns their sum before that.
float scaleToTotal(std::span<float> weights, float total);

}  // namespace rl
