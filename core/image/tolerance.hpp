#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/image/difference.hpp"

namespace rl {

/// A bound that a user can put on one measure of a difference. Suites and `diff`'s flags both come from these.
struct Limit {
    std::string_view key;  ///< Starts with "max_" or "min_".
    std::string_view help;
    std::string_view finding;  ///< A format that puts the measured value in words.
    float largest;             ///< The largest bound that makes sense. The smallest is 0.
    double (*measure)(const Difference&);
    Peak PixelChanges::* peak = nullptr;  ///< Where the measure is largest, if that is one place.
};

std::span<const Limit> limitTable();

/// Bounds by `Limit::key`. A measure that has none is not judged.
using Tolerance = std::map<std::string_view, float>;

/// Passes only equal pixels.
Tolerance exactTolerance();

/// Passes what one driver does differently from another, and fails a change to the picture.
Tolerance driverNoiseTolerance();

/// Each reason that the difference is too large, in words. A NaN fails under any tolerance.
std::vector<std::string> violations(const Difference& difference, const Tolerance& tolerance);

}  // namespace rl
