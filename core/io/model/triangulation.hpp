#pragma once

#include <span>
#include <vector>

#include "core/base/math.hpp"

namespace rl {

/// Appends the n - 2 triangles of a polygon with n corners, in its winding. It may be concave, and may reach a hole
/// along a doubled edge. A convex one becomes a fan around its first corner. `corners` are indices of `positions`.
/// assimp's own triangulation differs between versions, and that of 5.3 and 5.4 leaves gaps.
void triangulate(std::span<const unsigned> corners, std::span<const vec3> positions, std::vector<uvec3>& triangles);

}  // namespace rl
