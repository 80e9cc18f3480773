#include "core/experiment/tune/tune_choice.hpp"

#include <algorithm>

#include "core/report/ranking.hpp"

namespace rl {
namespace {

constexpr size_t mostFinalists = 8;

/// One quick timing each is enough to steer the search, but not to say on which side of the limit a trial lies.
void retimeContenders(std::vector<TuneTrial>& trials, const TuneGoal& goal, const Retime& retime) {
    TuneGoal lenient = goal;
    if (goal.limit == TuneGoal::Limit::time) lenient.value *= 1.2;
    std::vector<TuneTrial*> contenders;
    for (TuneTrial& trial : trials) {
        if (!trial.inert && lenient.metBy(trial.result)) contenders.push_back(&trial);
    }
    std::ranges::stable_sort(
        contenders, [&](const TuneTrial* a, const TuneTrial* b) { return lenient.prefers(a->result, b->result); });
    // Under a budget, nothing with more error than a trial that fits with room to spare can win.
    const auto safe = std::ranges::find_if(contenders, [&](const TuneTrial* trial) {
        return goal.limit == TuneGoal::Limit::time && 1.2 * trial->result.frameMs() < goal.value;
    });
    contenders.erase(safe, contenders.end());
    contenders.resize(std::min(contenders.size(), mostFinalists));
    if (retime && !contenders.empty()) retime(contenders);
}

}  // namespace

TuneChoice chooseTrial(std::vector<TuneTrial> trials, size_t defaults, const TuneGoal& goal, const Measure& heldOut) {
    std::set<std::string> rejected;
    const auto preferred = [&](const TuneTrial& a, const TuneTrial& b) { return goal.prefers(a.result, b.result); };
    const auto check = [&](const TuneTrial& trial) {
        const Result result = heldOut(trial.method);
        if (goal.metBy(trial.result) && !goal.metBy(result)) rejected.insert(trial.method.text());
        return Finalist{trial.method, result, goal.metBy(trial.result) && goal.metBy(result)};
    };
    const auto beats = [&](const Finalist& a, const Finalist& b) {
        return a.fits && (!b.fits || goal.prefers(a.result, b.result) || dominates(a.result, b.result));
    };

    std::ranges::stable_sort(std::span(trials).first(defaults), preferred);
    Finalist bestDefault = check(trials[0]);
    for (size_t i = 1; i < defaults && goal.metBy(trials[i].result); ++i) {
        if (Finalist other = check(trials[i]); beats(other, bestDefault)) bestDefault = std::move(other);
    }

    std::erase_if(trials, [&](const TuneTrial& trial) {
        return !goal.metBy(trial.result) || rejected.contains(trial.method.text());
    });
    std::ranges::stable_sort(trials, preferred);
    const auto undominated = [&](const TuneTrial& trial) {
        return std::ranges::none_of(trials,
                                    [&](const TuneTrial& other) { return dominates(other.result, trial.result); });
    };
    for (size_t checked = 0; checked < mostFinalists && !trials.empty(); ++checked) {
        const auto best = std::ranges::find_if(trials, undominated);
        if (best == trials.end() || best->method.text() == bestDefault.method.text()) break;
        if (const Finalist finalist = check(*best); beats(finalist, bestDefault))
            return {finalist, bestDefault, rejected};
        rejected.insert(best->method.text());
        trials.erase(best);
    }
    return {bestDefault, bestDefault, rejected};
}

TuneChoice searchAndChoose(std::span<const MethodSpec> starts, const Settings& base, const TuneGoal& goal,
                           size_t trials, const Measure& evaluate, const Measure& heldOut, const Retime& retime) {
    TuneGoal tighter = goal;
    const auto holdOutAndTighten = [&](const MethodSpec& method) {
        Result result = heldOut(method);
        if (!goal.metBy(result)) {
            tighter.value = std::min(tighter.value, goal.value * goal.limited(evaluate(method)) / goal.limited(result));
        }
        return result;
    };
    const auto search = [&](const TuneGoal& toward) {
        std::vector<TuneTrial> tried = searchSettings(starts, base, toward, trials, evaluate);
        retimeContenders(tried, toward, retime);
        return tried;
    };
    TuneChoice choice = chooseTrial(search(goal), starts.size(), goal, holdOutAndTighten);
    if (choice.pick.method.text() != choice.bestDefault.method.text() || tighter.value == goal.value) return choice;

    std::vector<TuneTrial> safer = search(tighter);
    const auto unsafe = [&](const TuneTrial& trial) { return !tighter.metBy(trial.result); };
    safer.erase(std::remove_if(safer.begin() + std::ssize(starts), safer.end(), unsafe), safer.end());
    TuneChoice second = chooseTrial(std::move(safer), starts.size(), goal, heldOut);
    second.rejected.merge(choice.rejected);
    second.rejected.erase(second.pick.method.text());
    return second;
}

}  // namespace rl
