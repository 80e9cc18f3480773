#pragma once

#include <span>
#include <vector>

namespace rl {

enum class Interpolation { step, linear, cubic };

/// Keyframes of a few numbers, laid out as in glTF. The first and last values hold outside the keys.
struct Track {
    std::vector<float> times;   ///< In seconds, rising; at least one.
    std::vector<float> values;  ///< Key by key. A cubic key is its incoming slope, its value and its outgoing slope.
    Interpolation interpolation = Interpolation::linear;
    bool isRotation = false;  ///< The values are quaternions (x, y, z, w).
    bool loops = false;       ///< It starts again from time 0 after the last key.

    /// Numbers in one value.
    [[nodiscard]] size_t width() const;
    [[nodiscard]] std::vector<float> sample(double seconds) const;
    [[nodiscard]] bool changes() const;

private:
    enum class Part { slopeIn, value, slopeOut };
    [[nodiscard]] std::span<const float> key(size_t index, Part part = Part::value) const;
    [[nodiscard]] std::vector<float> between(size_t first, float fraction) const;
};

/// A cubic track through the same keys as a linear one. It starts and ends at rest, unless it loops.
Track smoothed(const Track& linear);

}  // namespace rl
