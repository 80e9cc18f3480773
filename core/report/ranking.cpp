#include "core/report/ranking.hpp"

#include <algorithm>

namespace rl {
namespace {

/// What `a` saves over `b`, round by round. Drift falls on both frames of a round alike, and so cancels.
class Savings {
public:
    Savings(const Result& a, const Result& b)
        // Where the rest of the frame is the same work, timing it would only add noise.
        : reflectionsOnly_(a.sharedSettings == b.sharedSettings && !a.looksUpInView() && !b.looksUpInView()) {
        std::vector<double> compared;
        std::vector<double> whole;
        for (size_t round = 0; round < std::min(a.frames.size(), b.frames.size()); ++round) {
            compared.push_back(cost(b.frames[round], reflectionsOnly_));
            whole.push_back(cost(b.frames[round], false));
            saved_.push_back(compared.back() - cost(a.frames[round], reflectionsOnly_));
        }
        // One or two rounds say little about the noise, so they must show a wider gap.
        const auto rounds = static_cast<double>(std::max<size_t>(saved_.size(), 1));
        const double share = std::max(0.05, 0.5 / (rounds * rounds));
        leastThatMatters_ = std::max(share * quantile(compared, 0.5), 0.02 * quantile(whole, 0.5));
        reportedTimesAgree_ = reflectionsOnly_ ? a.reflectionMs() < b.reflectionMs() : a.frameMs() < b.frameMs();
    }

    [[nodiscard]] bool sure() const {
        return reportedTimesAgree_ && medianInterval(saved_).low > 0 && quantile(saved_, 0.5) > leastThatMatters_;
    }

    [[nodiscard]] bool open() const {
        const Interval interval = medianInterval(saved_);
        return interval.low <= leastThatMatters_ && leastThatMatters_ < interval.high;
    }

private:
    /// Processor time, where the device reports it, since other programs hardly change that.
    static double cost(const PassTimes& frame, bool reflectionsOnly) {
        const bool software = std::ranges::any_of(frame, [](const PassTime& pass) { return pass.cpuMs > 0; });
        double total = 0;
        for (const PassTime& pass : frame) {
            if (!reflectionsOnly || isReflectionPass(pass.name)) total += software ? pass.cpuMs : pass.ms;
        }
        return total;
    }

    bool reflectionsOnly_;
    std::vector<double> saved_;
    double leastThatMatters_ = 0;
    bool reportedTimesAgree_ = false;
};

}  // namespace

bool surelyFaster(const Result& a, const Result& b) { return Savings(a, b).sure(); }

bool needsMoreRounds(const Result& a, const Result& b) { return Savings(a, b).open(); }

bool dominates(const Result& a, const Result& b) {
    return a.measuredHere() && a.error && b.error && a.group == b.group && a.reflectiveError() <= b.reflectiveError() &&
           surelyFaster(a, b);
}

std::vector<size_t> paretoFront(std::span<const Result> results) {
    std::vector<size_t> front;
    for (size_t i = 0; i < results.size(); ++i) {
        const auto dominatesIt = [&](const Result& other) { return dominates(other, results[i]); };
        if (results[i].measuredHere() && results[i].error && std::ranges::none_of(results, dominatesIt))
            front.push_back(i);
    }
    std::ranges::stable_sort(front, {}, [&](size_t i) { return results[i].frameMs(); });
    return front;
}

std::vector<Standing> standings(std::span<const Result> results) {
    std::vector<size_t> front = paretoFront(results);
    std::ranges::sort(front);
    std::vector<Standing> all(results.size());
    for (const size_t i : front) {
        all[i].onFront = true;
        for (const size_t other : front) {
            const Result& a = results[i];
            const Result& b = results[other];
            if (other != i && a.group == b.group && !surelyFaster(a, b) && !surelyFaster(b, a))
                all[i].ties.push_back(other);
        }
    }
    return all;
}

}  // namespace rl
