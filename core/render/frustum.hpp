#pragma once

#include <array>

#include "core/render/view.hpp"

namespace rl {

/// The space that a view draws: inside its crop, beyond its near plane, and on the kept side of its clip plane.
class Frustum {
public:
    explicit Frustum(const View& view);

    /// It may also pass a box that lies just outside a corner.
    [[nodiscard]] bool touches(const Box& box) const;

private:
    std::array<vec4, 6> planes_;  ///< dot(plane, (p, 1)) is negative outside.
};

}  // namespace rl
