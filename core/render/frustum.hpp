#pragma once

#include <array>

#include "core/render/view.hpp"

namespace rl {

/// The space that a view draws: inside its crop, beyond its near plane, and on the kept side of its clip plane.
class Frustum {
public:
    explicit Frustum(const View& view);

    /// It may also pass a box that lies just outside a corner.
    [[nodiscard]] bool touches(const Box& box) const {
        // Without branches, the compiler tests four planes at a time.
        int outside = 0;
        for (size_t i = 0; i < planeCount; ++i) {
            const float innermost = std::max(x_[i] * box.min.x, x_[i] * box.max.x) +
                                    std::max(y_[i] * box.min.y, y_[i] * box.max.y) +
                                    std::max(z_[i] * box.min.z, z_[i] * box.max.z) + w_[i];
            outside |= static_cast<int>(innermost < 0);
        }
        return outside == 0;
    }

private:
    static constexpr size_t planeCount = 8;  ///< Six, and two that pass everything.

    /// A point is outside a plane if x p.x + y p.y + z p.z + w is negative.
    std::array<float, planeCount> x_{};
    std::array<float, planeCount> y_{};
    std::array<float, planeCount> z_{};
    std::array<float, planeCount> w_{};
};

}  // namespace rl
