#pragma once

#include <array>
#include <cmath>
#include <glm/glm.hpp>
#include <limits>
#include <numbers>

namespace rl {

using glm::ivec2;
using glm::mat3;
using glm::mat4;
using glm::uvec3;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

inline vec3 transformPoint(const mat4& matrix, vec3 point) { return {matrix * vec4(point, 1)}; }
inline float maxComponent(vec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }
inline float luminance(vec3 linearRgb) { return dot(linearRgb, vec3(0.2126F, 0.7152F, 0.0722F)); }

/// `vector` at unit length, or `fallback` if it has no direction.
inline vec3 normalizeOr(vec3 vector, vec3 fallback) {
    const double size = length(glm::dvec3(vector));  // The square of a tiny triangle's area underflows a float.
    return size > 0 && std::isfinite(size) ? vec3(glm::dvec3(vector) / size) : fallback;
}

/// Along the normal of the side from which the corners run counter-clockwise, and as long as the triangle's area.
inline vec3 areaVector(const std::array<vec3, 3>& corners) {
    return 0.5F * cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// An axis-aligned box, which starts empty.
struct Box {
    vec3 min{infinity};
    vec3 max{-infinity};

    void add(vec3 point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] bool contains(vec3 point) const { return glm::clamp(point, min, max) == point; }
    [[nodiscard]] vec3 center() const { return 0.5F * (min + max); }
    [[nodiscard]] vec3 size() const { return max - min; }
    [[nodiscard]] float diagonal() const { return length(size()); }
    [[nodiscard]] std::array<vec3, 8> corners() const {
        std::array<vec3, 8> points{};
        for (unsigned i = 0; i < 8; ++i) points[i] = glm::mix(min, max, glm::bvec3(i & 1U, i & 2U, i & 4U));
        return points;
    }
    bool operator==(const Box&) const = default;
};

/// The bounds of a transformed box (Arvo 1990).
inline Box transformBox(const mat4& matrix, const Box& box) {
    const vec3 center = transformPoint(matrix, box.center());
    const vec3 reach = mat3(abs(vec3(matrix[0])), abs(vec3(matrix[1])), abs(vec3(matrix[2]))) * (0.5F * box.size());
    return {center - reach, center + reach};
}

}  // namespace rl
