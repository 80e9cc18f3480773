#pragma once

#include "core/render/shelf_packing.hpp"

namespace rl {

/// Where textures lie in the ray tracer's atlas. Each has a border of one texel, which lets bilinear filtering wrap.
struct AtlasPlan {
    /// 1.3 GB. llvmpipe makes no texture of over 2 GB, and the largest that fits would crowd a small GPU.
    static constexpr double mostTexels = 160e6;

    /// If they would not fit, the largest are halved until they do.
    explicit AtlasPlan(const std::vector<ivec2>& textureSizes);

    std::vector<ivec2> sizes;  ///< Without the borders.
    Packing packing;           ///< With them.
};

}  // namespace rl
