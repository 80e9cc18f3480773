#pragma once

#include "core/image/pixel_changes.hpp"

namespace rl {

/// Every measure of how a test image differs from its reference.
struct Difference {
    bool hdr = false;  ///< Both are float images, so `flip` is HDR-FLIP and `rmse` is of linear values.
    double flip = 0;
    double rmse = 0;
    double ssim = 1;
    double alpha = 0;       ///< The largest difference in alpha, from 0 to 1.
    int64_t nonFinite = 0;  ///< Pixels with a NaN in either image, or an infinity in only one.
    PixelChanges pixels;
    ImageF errors;  ///< For a heat map: each pixel's FLIP or its difference in alpha, whichever is larger.
};

ivec2 sizeOf(const Picture& picture);

/// The pictures and the mask (see metrics.hpp) have one size. Integers are compared at the greater precision of the
/// two. A float picture against an integer one is first clamped, encoded and rounded as that one was.
Difference measureDifference(Picture reference, Picture test, const ImageF& mask = {});

/// A mask that selects the pixels that are not transparent, and have a channel above half of white's light.
ImageF toMask(const Picture& picture);

}  // namespace rl
