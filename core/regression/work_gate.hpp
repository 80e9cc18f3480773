#pragma once

#include "core/gl/work.hpp"

/// A performance test without noise: it judges what the passes ask of the device, and not how long that takes.
namespace rl {

/// Drivers rasterise and round a little differently, which moves a count by far less than this.
inline constexpr double defaultMaxWorkIncrease = 0.01;

/// A sentence for each count that exceeds its baseline by more than `maxIncrease`, as a fraction of it. A pass that
/// the baseline lacks has a baseline of 0.
std::vector<std::string> workIncreases(const FrameWork& baseline, const FrameWork& now, double maxIncrease);

}  // namespace rl
