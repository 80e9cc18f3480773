#pragma once

#include "core/image/image.hpp"

namespace rl {

/// Structural similarity (Wang et al. 2004) of sRGB-encoded luma, in an 11x11 Gaussian window: one channel, which is 1
/// where the images are equal. Float images are clamped to [0, 1] and encoded first.
template <class T>
ImageF ssimMap(const Image<T>& reference, const Image<T>& test);

}  // namespace rl
