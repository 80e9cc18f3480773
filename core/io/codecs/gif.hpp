#pragma once

#include <span>
#include <string>

#include "core/image/image.hpp"

namespace rl {

/// An animation that loops. The frames are RGB, of one size. Throws OutputError.
std::string encodeAnimatedGif(std::span<const Image8> frames, double framesPerSecond);

}  // namespace rl
