#pragma once

#include "core/image/image.hpp"

namespace rl {

/// An equirectangular map of a photographer's studio: a seamless grey backdrop, with a key, a fill and a rim softbox.
ImageF studioEnvironment();

/// A clear day, without the sun, which is a light of its own.
const ImageF& skyEnvironment();

}  // namespace rl
