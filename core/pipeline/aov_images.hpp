#pragma once

#include "core/pipeline/inspection.hpp"

/// Each of these gives an image of one kind of value a preview that suits it.
namespace rl {

/// Grey, from black at 0 to white at 1.
Aov fractionAov(ImageF fractions);
/// Grey, from black at 0 to white at the longest.
Aov lengthAov(ImageF lengths);
/// X, Y and Z as red, green and blue.
Aov directionAov(ImageF directions);
/// Clamped and sRGB-encoded.
Aov radianceAov(ImageF radiance);
/// A colour and a share for each name. An index of -1 is black, and counts for nothing.
Aov classAov(ImageF indices, const std::vector<std::string>& names);

}  // namespace rl
