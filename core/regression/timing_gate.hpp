#pragma once

#include <functional>

#include "core/batch/outcome.hpp"

/// Finds slower passes on a noisy machine. Noise only ever adds time, so a pass is judged by its quickest frames, and
/// one that looks slow is measured for longer before it fails.
namespace rl {

struct TimingRules {
    double maxSlowdown = 0.15;  ///< As a fraction of the baseline.
    double seconds = 3;         ///< The time to draw for. A case that looks slow gets three times as long.
};

using DrawFrame = std::function<PassTimes()>;

/// Returns the second-shortest time of each pass, and that of the whole frame under the name "frame".
PassTimes measureBaseline(const DrawFrame& draw, const TimingRules& rules);

/// Draws until no pass looks slower than its baseline, or the time is up.
PassTimes measureAgainst(const PassTimes& baseline, const DrawFrame& draw, const TimingRules& rules);

std::vector<PassChange> comparePasses(const PassTimes& baseline, const PassTimes& now, const TimingRules& rules);

bool anySlower(const std::vector<PassChange>& changes);

}  // namespace rl
