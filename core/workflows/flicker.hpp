#pragma once

#include <deque>

#include "core/image/image.hpp"

namespace rl {

/// Measures how a method's error changes from frame to frame. The error is the signed difference in luma from the
/// reference, so motion that the reference shares counts for nothing, and neither does an error that stands still.
class FlickerMeter {
public:
    /// Takes the next frame. The images are sRGB-encoded RGB, and `mask` is as in metrics.hpp.
    void add(const Image8& image, const Image8& reference, const ImageF& mask);

    /// The mean distance of a pixel's error from the midpoint of its errors one frame before and after, with white at
    /// 1. It is 0 until there are three frames.
    [[nodiscard]] double flicker() const;

    /// For each frame, the share of pixels whose error is more than 0.1 from any that the frame before had nearby.
    /// Something then appeared or vanished, and did not just move.
    [[nodiscard]] const std::vector<double>& popping() const { return popping_; }
    [[nodiscard]] double worstPopping() const;

private:
    std::deque<ImageF> errors_;  ///< The last three, oldest first.
    double flickerSum_ = 0;
    std::vector<double> popping_;
};

}  // namespace rl
