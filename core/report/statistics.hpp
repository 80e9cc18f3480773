#pragma once

#include <algorithm>
#include <vector>

namespace rl {

struct Interval {
    double low = 0;
    double high = 0;

    /// The distance to the farther end, as in "value ± reach".
    [[nodiscard]] double reachFrom(double value) const { return std::max(value - low, high - value); }
};

/// The value below which this fraction of the samples lie. 0 if there are none.
double quantile(std::vector<double> samples, double fraction);

/// Holds the true median with 95% confidence or more, however the samples are distributed. Fewer than six samples
/// cannot give that much confidence, and their whole range is returned.
Interval medianInterval(std::vector<double> samples);

}  // namespace rl
