#pragma once

#include <gmock/gmock.h>

#include "core/base/math.hpp"

namespace glm {

inline void PrintTo(const vec3& v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ", " << v.z << ')'; }

}  // namespace glm

namespace rl {

MATCHER_P2(IsWithin, tolerance, expected, "") { return distance(vec3(arg), expected) <= tolerance; }

inline auto isAt(float x, float y, float z, float tolerance = 1e-4F) { return IsWithin(tolerance, vec3(x, y, z)); }

}  // namespace rl
