#pragma once

#include <string_view>

#include "core/image/image.hpp"

namespace rl {

/// The Orientation tag of a block of Exif data, from 1 to 8. It is 1, upright, if the tag is missing or damaged.
int exifOrientation(std::string_view exif);

/// Flips and turns the stored pixels as a viewer does for that tag.
Picture oriented(Picture stored, int orientation);

}  // namespace rl
