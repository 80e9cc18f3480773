#include "core/light/tracing/atlas_plan.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rl {
namespace {

// What OpenGL 4.5 promises.
constexpr int widestPage = 16384;
constexpr int mostPages = 2048;

/// Infinite if no device need be able to hold it.
double atlasTexels(const Packing& packing) {
    if (std::max(packing.extent.x, packing.extent.y) > widestPage || packing.pages > mostPages) return HUGE_VAL;
    return static_cast<double>(packing.extent.x) * packing.extent.y * packing.pages;
}

/// All pages have one size, so the size that wastes least depends on the mix of textures.
Packing packTightly(std::vector<ivec2> sizes) {
    double texels = 0;
    for (ivec2& size : sizes) {
        size += 2;
        texels += static_cast<double>(size.x) * size.y;
    }
    constexpr int page = 4112;  // It holds one bordered texture of 4,096 across, four of 2,048 or sixteen of 1,024.
    Packing best = packShelves(sizes, std::min(static_cast<int>(2 * std::sqrt(texels)), page));
    for (const int larger : {2 * page, 3 * page, widestPage}) {
        if (Packing packing = packShelves(sizes, larger); atlasTexels(packing) < 0.9 * atlasTexels(best)) {
            best = std::move(packing);
        }
    }
    return best;
}

int longerSide(ivec2 size) { return std::max(size.x, size.y); }

}  // namespace

AtlasPlan::AtlasPlan(const std::vector<ivec2>& textureSizes) : sizes(textureSizes), packing(packTightly(sizes)) {
    while (atlasTexels(packing) > mostTexels) {
        const int longest = std::ranges::max(sizes | std::views::transform(longerSide));
        if (longest == 1) return;
        for (ivec2& size : sizes) {
            if (2 * longerSide(size) > longest) size = (size + 1) / 2;
        }
        packing = packTightly(sizes);
    }
}

}  // namespace rl
