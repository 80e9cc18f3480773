#pragma once

#include <vector>

#include "core/base/math.hpp"

namespace rl {

struct Packing {
    std::vector<glm::ivec3> corners;  ///< x, y and page of each rectangle.
    ivec2 extent{1};                  ///< What any page uses.
    int pages = 1;
};

/// Lays rectangles in rows, tallest first, on square pages. One that is too large widens `extent` past the page.
Packing packShelves(const std::vector<ivec2>& sizes, int pageSize);

}  // namespace rl
