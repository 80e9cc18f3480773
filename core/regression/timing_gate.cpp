#include "core/regression/timing_gate.hpp"

#include <algorithm>
#include <map>

namespace rl {
namespace {

constexpr int framesPerRound = 10;

/// Takes the second-shortest time, so that a single faulty reading cannot decide the result.
double quickTime(std::vector<double> times) {
    const auto second = times.begin() + (times.size() > 1 ? 1 : 0);
    std::ranges::nth_element(times, second);
    return *second;
}

class FrameLog {
public:
    void addRound(const DrawFrame& draw) {
        for (int i = 0; i < framesPerRound; ++i) {
            PassTimes frame = draw();
            const double total = totalMs(frame);
            frame.push_back({"frame", total});
            for (const PassTime& pass : frame) {
                if (times_[pass.name].empty()) order_.push_back(pass.name);
                times_[pass.name].push_back(pass.ms);
            }
            // A GPU's quickest frames cost more to submit than to draw.
            seconds_ += std::max(total, 1.0) / 1000;
        }
    }

    [[nodiscard]] double seconds() const { return seconds_; }

    [[nodiscard]] PassTimes quickest() const {
        PassTimes cost;
        for (const std::string& name : order_) cost.push_back({name, quickTime(times_.at(name))});
        return cost;
    }

private:
    std::vector<std::string> order_;
    std::map<std::string, std::vector<double>> times_;
    double seconds_ = 0;
};

double timeOfPass(const PassTimes& cost, const std::string& name) {
    const auto found = std::ranges::find(cost, name, &PassTime::name);
    return found == cost.end() ? 0 : found->ms;
}

}  // namespace

PassTimes measureBaseline(const DrawFrame& draw, const TimingRules& rules) {
    FrameLog frames;
    while (frames.seconds() < rules.seconds) frames.addRound(draw);
    return frames.quickest();
}

PassTimes measureAgainst(const PassTimes& baseline, const DrawFrame& draw, const TimingRules& rules) {
    FrameLog frames;
    do {
        frames.addRound(draw);
    } while (frames.seconds() < 3 * rules.seconds && anySlower(comparePasses(baseline, frames.quickest(), rules)));
    return frames.quickest();
}

std::vector<PassChange> comparePasses(const PassTimes& baseline, const PassTimes& now, const TimingRules& rules) {
    // Below this, a change is within the timer's jitter, or too small a part of the frame to matter.
    const double smallestMs = std::max(0.01, 0.02 * timeOfPass(baseline, "frame"));
    std::vector<PassChange> changes;
    for (const PassTime& pass : now) {
        const double before = timeOfPass(baseline, pass.name);
        const double added = pass.ms - before;
        changes.push_back({pass.name, before, pass.ms, added > std::max(rules.maxSlowdown * before, smallestMs)});
    }
    return changes;
}

bool anySlower(const std::vector<PassChange>& changes) { return std::ranges::any_of(changes, &PassChange::slower); }

}  // namespace rl
