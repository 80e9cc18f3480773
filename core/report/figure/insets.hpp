#pragma once

#include <vector>

#include "core/report/figure/canvas.hpp"

namespace rl {

/// Reads "X,Y,SIZE" or "X,Y,WIDTH,HEIGHT". Throws InputError unless it lies inside an image of `imageSize`.
Region parseInset(std::string_view text, ivec2 imageSize);

/// Up to `count` squares, apart from each other, where the images disagree most and the first has detail to look at.
std::vector<Region> chooseInsets(const std::vector<const Image8*>& images, int count);

}  // namespace rl
