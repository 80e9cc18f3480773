#include "core/render/shelf_packing.hpp"

#include <algorithm>
#include <numeric>

namespace rl {

Packing packShelves(const std::vector<ivec2>& sizes, int pageSize) {
    std::vector<size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](size_t i) { return sizes[i].y; });

    Packing packing{.corners = std::vector<glm::ivec3>(sizes.size())};
    ivec2 cursor(0);
    int shelfEnd = 0;
    for (const size_t i : order) {
        if (cursor.x > 0 && cursor.x + sizes[i].x > pageSize) cursor = {0, shelfEnd};
        if (cursor.y > 0 && cursor.y + sizes[i].y > pageSize) {
            cursor = {0, 0};
            shelfEnd = 0;
            ++packing.pages;
        }
        packing.corners[i] = {cursor, packing.pages - 1};
        packing.extent = glm::max(packing.extent, cursor + sizes[i]);
        shelfEnd = std::max(shelfEnd, cursor.y + sizes[i].y);
        cursor.x += sizes[i].x;
    }
    return packing;
}

}  // namespace rl
