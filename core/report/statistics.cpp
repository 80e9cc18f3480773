#include "core/report/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace rl {

double quantile(std::vector<double> samples, double fraction) {
    if (samples.empty()) return 0;
    std::ranges::sort(samples);
    const double rank = fraction * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<size_t>(rank);
    return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)], rank - std::floor(rank));
}

Interval medianInterval(std::vector<double> samples) {
    if (samples.empty()) return {};
    std::ranges::sort(samples);
    // The number of samples under the true median is binomial. As many are dropped from each end as leave at most
    // 2.5% in each of its tails. The terms are kept as logarithms, since the first underflows for long runs.
    const auto count = static_cast<double>(samples.size());
    double logTerm = -count * std::log(2.0);
    double tail = std::exp(logTerm);
    size_t dropped = 0;
    for (;; ++dropped) {
        logTerm += std::log((count - static_cast<double>(dropped)) / static_cast<double>(dropped + 1));
        tail += std::exp(logTerm);
        if (tail > 0.025) break;
    }
    return {samples[dropped], samples[samples.size() - 1 - dropped]};
}

}  // namespace rl
