#pragma once

#include "core/image/image.hpp"

/// A mask has one channel and its image's size, and selects the pixels where it is above 0.5. An empty one selects all.
namespace rl {

inline bool selects(const ImageF& mask, int x, int y) { return mask.values.empty() || *mask.pixel(x, y) > 0.5F; }

/// The mean of a one-channel map, such as `flipMap`'s. 0 if the mask selects nothing.
double meanOf(const ImageF& map, const ImageF& mask = {});

/// The root mean square difference of R, G and B as they are stored, with white at 1.
template <class T>
double rmse(const Image<T>& reference, const Image<T>& test, const ImageF& mask = {});

/// In decibels, for a peak of 1. Infinite for equal images.
double psnr(double rootMeanSquareError);

}  // namespace rl
