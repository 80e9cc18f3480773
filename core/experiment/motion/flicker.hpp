#pragma once

#include <array>

#include "core/image/image.hpp"

namespace rl {

/// How far one frame is from following smoothly on the one before. All are 0 for the first.
struct Unsteadiness {
    double flicker = 0;  ///< The mean change in luma that motion does not explain, with white at 1, plus `drain`.
    double drain = 0;    ///< How much the mean FLIP of what stays in view rose or fell.
    double popping = 0;  ///< The share of pixels in blocks where something appeared or vanished.
};

/// Measures the change from frame to frame that motion does not explain, beyond what the reference has in the same
/// place. A reflection that is wrong but moves smoothly counts for nothing, unless it grows more or less wrong.
class FlickerMeter {
public:
    /// Takes the next frame. The images are sRGB-encoded RGB, `errors` is their FLIP map, and `mask` is as in
    /// metrics.hpp.
    Unsteadiness add(const Image8& image, const Image8& reference, ImageF errors, const ImageF& mask);

private:
    std::array<Image8, 2> lastLumas_;  ///< Of the image and of the reference.
    ImageF lastErrors_;
    ImageF lastMask_;
};

}  // namespace rl
