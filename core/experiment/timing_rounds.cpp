#include "core/experiment/timing_rounds.hpp"

#include <algorithm>

#include "core/base/log.hpp"
#include "core/report/ranking.hpp"

namespace rl {
namespace {

/// Jobs that take turns. They all hold their bakes at once.
class Heat {
public:
    Heat(Session& session, std::span<const RenderJob> jobs, const TimingOptions& options)
        : jobs_(jobs), options_(options), timed_(jobs.size()) {
        shots_.reserve(jobs.size());
        for (const RenderJob& job : jobs) shots_.emplace_back(session.prepare(job)).claimSetupTimes();
        for (Shot& shot : shots_) {
            shot.warmUp();
            shot.claimSetupTimes();
        }
    }

    void run(const std::function<void(double)>& progress) {
        constexpr int mostRounds = 31;
        constexpr size_t mostSettled = 8;  // Among more jobs than this, some pair is always close.
        const double budgetMs = options_.msPerJob * static_cast<double>(jobs_.size());
        int least = options_.frames.value_or(2);
        for (const RenderJob& job : jobs_) least = std::max(least, options_.framesToPicture(job));
        // It takes three rounds for the median to outvote a slow one, so the third gets a larger budget.
        while (rounds_ < least ||
               (!options_.frames && rounds_ < mostRounds && spentMs_ < (rounds_ < 3 ? 6 : 1) * budgetMs)) {
            addRound();
            const double byRounds = static_cast<double>(rounds_) / std::max(least, options_.frames ? 1 : 3);
            progress(std::min({byRounds, options_.frames ? 1 : spentMs_ / budgetMs, 1.0}));
        }
        if (options_.frames || !options_.settles || jobs_.size() > mostSettled) return;
        for (const int limit = 3 * rounds_; rounds_ < limit && hasOpenPair();) addRound();
    }

    [[nodiscard]] const Shot& shot(size_t index) const { return shots_[index]; }
    TimedJob finish(size_t index) {
        shots_[index].countWork();
        timed_[index].result = shots_[index].result();
        return std::move(timed_[index]);
    }

private:
    void addRound() {
        // Each round starts one job later, so that none always comes first.
        for (size_t turn = 0; turn < shots_.size(); ++turn) {
            const size_t i = (turn + static_cast<size_t>(rounds_)) % shots_.size();
            const int framesLeft = options_.framesToPicture(jobs_[i]) - 1 - rounds_;
            shots_[i].rewind(std::max(framesLeft, 0));
            spentMs_ += shots_[i].renderForComparison();
            if (framesLeft != 0) continue;
            timed_[i].image = shots_[i].renderer().displayImage();
            if (options_.keepsLinear) timed_[i].linear = shots_[i].renderer().linearImage();
        }
        ++rounds_;
    }

    bool hasOpenPair() {
        std::vector<Result> results(shots_.size());
        std::ranges::transform(shots_, results.begin(), &Shot::result);
        return std::ranges::any_of(results, [&](const Result& a) {
            return std::ranges::any_of(results, [&](const Result& b) { return needsMoreRounds(a, b); });
        });
    }

    std::span<const RenderJob> jobs_;
    TimingOptions options_;
    std::vector<Shot> shots_;
    std::vector<TimedJob> timed_;
    int rounds_ = 0;
    double spentMs_ = 0;
};

}  // namespace

std::vector<TimedJob> timeInRounds(Session& session, std::span<const RenderJob> jobs, const TimingOptions& options,
                                   const ShotVisitor& visit, Progress* progress) {
    constexpr size_t mostAtOnce = 32;  // More could fill the device's memory with their bakes.
    std::vector<TimedJob> timed;
    for (size_t first = 0; first < jobs.size(); first += mostAtOnce) {
        const size_t count = std::min(mostAtOnce, jobs.size() - first);
        Heat heat(session, jobs.subspan(first, count), options);
        heat.run([&](double done) {
            const double jobsDone = static_cast<double>(first) + done * static_cast<double>(count);
            if (progress != nullptr) progress->update(jobsDone / static_cast<double>(jobs.size()));
        });
        for (size_t i = 0; i < count; ++i) timed.push_back(heat.finish(i));
        for (size_t i = 0; visit && i < count; ++i) visit(first + i, heat.shot(i));
    }
    return timed;
}

void reportBusyMachine(std::span<const Result> results) {
    double waitedMs = 0;
    double workedMs = 0;
    for (const Result& result : results) {
        waitedMs += quantile(result.waitedMs, 0.5);
        workedMs += result.frameMs();
    }
    if (waitedMs < 0.1 * workedMs) return;
    log::info("the machine was busy: frames took {:.0f}% longer than the times shown, which leave out the wait",
              100 * waitedMs / workedMs);
}

}  // namespace rl
