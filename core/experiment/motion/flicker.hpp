#pragma once

#include <array>

#include "core/image/image.hpp"

namespace rl {

/// Measures the change from frame to frame that motion does not explain, beyond what the reference has in the same
/// place. A reflection that is wrong but moves smoothly counts for nothing.
class FlickerMeter {
public:
    /// Takes the next frame. The images are sRGB-encoded RGB, and `mask` is as in metrics.hpp.
    void add(const Image8& image, const Image8& reference, const ImageF& mask);

    /// The mean of that change in luma, with white at 1.
    [[nodiscard]] double flicker() const;

    /// For each frame, the share of pixels in blocks where it is over 0.04: something appeared or vanished.
    [[nodiscard]] const std::vector<double>& popping() const { return popping_; }
    [[nodiscard]] double worstPopping() const;

private:
    std::array<Image8, 2> lastLumas_;  ///< Of the image and of the reference.
    double flickerSum_ = 0;
    std::vector<double> popping_;
};

}  // namespace rl
