#include "core/report/result.hpp"

#include <algorithm>
#include <cmath>

namespace rl {

void Result::takeShares(const Inspection& inspection) {
    for (const auto& [name, aov] : inspection.aovs) {
        if (!aov.shares.empty()) shares[name] = aov.shares;
    }
}

PassTimes Result::passes() const {
    if (frames.empty()) return {};
    std::vector<PassTimes> sorted = frames;
    std::ranges::sort(sorted, {}, totalMs);
    PassTimes median;
    addTimes(median, sorted[(sorted.size() - 1) / 2], 0.5);
    addTimes(median, sorted[sorted.size() / 2], 0.5);
    return median;
}

double Result::frameQuantileMs(double fraction) const {
    if (frames.empty()) return 0;
    std::vector<double> totals(frames.size());
    std::ranges::transform(frames, totals.begin(), totalMs);
    std::ranges::sort(totals);
    const double rank = fraction * static_cast<double>(totals.size() - 1);
    const auto below = static_cast<size_t>(rank);
    return std::lerp(totals[below], totals[std::min(below + 1, totals.size() - 1)], rank - std::floor(rank));
}

void addTimes(PassTimes& total, const PassTimes& more, double weight) {
    for (const PassTime& time : more) addTime(total, time.name, weight * time.ms);
}

std::vector<size_t> paretoFront(std::span<const Result> results) {
    std::vector<std::tuple<double, double, size_t>> byTime;
    for (size_t i = 0; i < results.size(); ++i) {
        if (const auto& error = results[i].error) byTime.emplace_back(results[i].frameMs(), error->flipReflective, i);
    }
    std::ranges::sort(byTime);
    std::vector<size_t> front;
    double lowest = infinity;
    for (const auto& [ms, error, index] : byTime) {
        if (error < lowest) front.push_back(index);
        lowest = std::min(lowest, error);
    }
    return front;
}

}  // namespace rl
