#include "core/experiment/tune/tune_choice.hpp"

#include <algorithm>

namespace rl {

TuneChoice chooseTrial(std::vector<TuneTrial> trials, size_t defaults, const TuneGoal& goal, const Measure& heldOut) {
    constexpr size_t mostChecked = 8;
    const auto preferred = [&](const TuneTrial& a, const TuneTrial& b) { return goal.prefers(a.result, b.result); };
    const auto check = [&](const TuneTrial& trial) {
        const Result result = heldOut(trial.method);
        return Finalist{trial.method, result, goal.metBy(trial.result) && goal.metBy(result)};
    };
    const auto beats = [&](const Finalist& a, const Finalist& b) {
        return a.fits && (!b.fits || goal.prefers(a.result, b.result));
    };

    std::ranges::stable_sort(std::span(trials).first(defaults), preferred);
    Finalist bestDefault = check(trials[0]);
    for (size_t i = 1; i < defaults && goal.metBy(trials[i].result); ++i) {
        if (Finalist other = check(trials[i]); beats(other, bestDefault)) bestDefault = std::move(other);
    }

    trials.erase(trials.begin(), trials.begin() + static_cast<ptrdiff_t>(defaults));
    std::erase_if(trials, [&](const TuneTrial& trial) { return trial.inert || !goal.metBy(trial.result); });
    std::ranges::stable_sort(trials, preferred);
    for (size_t i = 0; i < std::min(mostChecked, trials.size()); ++i) {
        if (const Finalist finalist = check(trials[i]); beats(finalist, bestDefault)) return {finalist, bestDefault};
    }
    return {bestDefault, bestDefault};
}

TuneChoice searchAndChoose(std::span<const MethodSpec> starts, const Settings& base, const TuneGoal& goal,
                           size_t trials, const Measure& evaluate, const Measure& heldOut) {
    TuneGoal tighter = goal;
    const auto holdOutAndTighten = [&](const MethodSpec& method) {
        Result result = heldOut(method);
        if (!goal.metBy(result)) {
            tighter.value = std::min(tighter.value, goal.value * goal.limited(evaluate(method)) / goal.limited(result));
        }
        return result;
    };
    TuneChoice choice =
        chooseTrial(searchSettings(starts, base, goal, trials, evaluate), starts.size(), goal, holdOutAndTighten);
    if (choice.pick.method.text() != choice.bestDefault.method.text() || tighter.value == goal.value) return choice;

    std::vector<TuneTrial> safer = searchSettings(starts, base, tighter, trials, evaluate);
    const auto unsafe = [&](const TuneTrial& trial) { return !tighter.metBy(trial.result); };
    safer.erase(std::remove_if(safer.begin() + std::ssize(starts), safer.end(), unsafe), safer.end());
    return chooseTrial(std::move(safer), starts.size(), goal, heldOut);
}

}  // namespace rl
