#pragma once

#include <span>

#include "core/image/image.hpp"

namespace rl {

float srgbToLinear(float encoded);
float linearToSrgb(float linear);

/// The linear value of every sRGB code of type T, which is uint8_t or uint16_t.
template <class T>
std::span<const float> srgbTable();

/// Clamps to [0, 1] and rounds. NaN becomes 0.
uint8_t toByte(float unit);

/// Decodes sRGB. A fourth channel is alpha, and is only scaled.
ImageF toLinear(const Image8& image);
ImageF toLinear(const Image16& image);

/// Clamps and encodes sRGB, as uint8_t or uint16_t. A fourth channel is alpha, and is only scaled.
template <class To>
Image<To> toSrgb(const ImageF& image);

/// The same values as integers of another size, clamped and rounded.
template <class To, class From>
Image<To> requantized(const Image<From>& image);

}  // namespace rl
