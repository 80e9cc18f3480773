#include "core/experiment/tune/tune_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/experiment/engines.hpp"
#include "core/report/ranking.hpp"

namespace rl {
namespace {

/// The logarithms of time and error, in which the effects of options roughly add.
using LogCost = glm::dvec2;

LogCost logCostOf(const Result& result) {
    return glm::log(max(LogCost(result.frameMs(), result.reflectiveError()), 1e-5));
}

/// The knobs that have a say in this chain's picture, the most promising first. An engine's preset has only its own.
std::vector<Knob> knobsOf(const MethodSpec& method, const Settings& settings) {
    if (const Engine* engine = findEngine(method.preset)) return engine->knobs(method);
    std::vector<Knob> knobs;
    if (settings.integer("samples") == 1) knobs.push_back({"msaa", {"1", "auto"}, 0.3});
    bool tracesRays = false;
    for (const std::string& name : method.chain) {
        const MethodInfo& info = findMethod(name);
        tracesRays = tracesRays || (info.tracesRays != nullptr && info.tracesRays(settings));
        std::ranges::copy_if(info.knobs, std::back_inserter(knobs),
                             [&](const Knob& knob) { return knob.matters == nullptr || knob.matters(settings); });
    }
    if (tracesRays) {
        knobs.insert(knobs.end(), {{"reflections.rough", {"blur", "stochastic"}, 0.15},
                                   {"reflections.max_roughness", {"0.2", "0.4", "0.6", "0.8"}, 0.15},
                                   {"reflections.rays", {"0", "2", "4", "8"}, 0.1},
                                   {"reflections.bounces", {"0", "2", "4"}, 0.1},
                                   {"reflections.denoise", {"off", "auto"}, 0.08}});
    }
    std::ranges::stable_sort(knobs, std::greater{}, &Knob::promise);
    return knobs;
}

class SettingsSearch {
public:
    SettingsSearch(const Settings& base, const TuneGoal& goal) : base_(&base), goal_(goal) {}

    struct Step {
        MethodSpec method;
        size_t parent = 0;
        std::string_view key;
        double stride = 0;  ///< How many of the knob's values it moves by.
        double merit = infinity;
    };

    void addStart(TuneTrial trial) {
        fixed_.push_back(trial.method.options);
        add(std::move(trial));
    }

    void addStep(const Step& step, Result result) {
        const LogCost change = logCostOf(result) - logCostOf(trials[step.parent].result);
        const bool inert = change.y == 0;
        Effect& effect = effects_[step.key];
        if (inert) {
            inertTurns_.emplace(step.method.chain, step.key, step.stride > 0);
        } else {
            effect = {change / step.stride, effect.tries + 1};
        }
        fixed_.push_back(fixed_[step.parent]);
        add({step.method, std::move(result), inert});
    }

    /// Its merit is infinite when nothing is left to try.
    [[nodiscard]] Step mostPromising() const {
        Step best;
        for (size_t parent = 0; parent < trials.size(); ++parent) {
            if (!worthChanging(trials[parent])) continue;
            const Settings settings = settingsOf(trials[parent].method);
            for (const Knob& knob : knobsOf(trials[parent].method, settings)) {
                const bool fixed = std::ranges::contains(fixed_[parent], knob.key, &Override::key);
                if (!fixed) consider(parent, knob, settings.text(knob.key), best);
            }
        }
        return best;
    }

    std::vector<TuneTrial> trials;

private:
    [[nodiscard]] Settings settingsOf(const MethodSpec& method) const {
        return Settings(*base_).apply(method.allOptions());
    }

    [[nodiscard]] auto identity(const MethodSpec& method) const {
        return std::pair(method.chain, settingsOf(method).changed());
    }

    void add(TuneTrial trial) {
        seen_.insert(identity(trial.method));
        trials.push_back(std::move(trial));
    }

    /// Not if its own chain has a trial that is surely faster and as close.
    [[nodiscard]] bool worthChanging(const TuneTrial& trial) const {
        return !trial.inert && std::ranges::none_of(trials, [&](const TuneTrial& other) {
            return other.method.chain == trial.method.chain && !other.inert && dominates(other.result, trial.result);
        });
    }

    /// Lower is better. Breaking the limit costs about what one could gain by it, so near misses are still explored.
    [[nodiscard]] double merit(LogCost cost) const {
        const double limit = std::log(goal_.value);
        if (goal_.limit == TuneGoal::Limit::time)
            return cost.y + 0.03 * cost.x + (cost.x > limit ? 0.05 + cost.x - limit : 0);
        return cost.x + 0.03 * cost.y + (cost.y > limit ? 0.1 + 4 * (cost.y - limit) : 0);
    }

    void consider(size_t parent, const Knob& knob, const std::string& current, Step& best) const {
        const std::vector<std::string>& chain = trials[parent].method.chain;
        // A small handicap for each trial keeps one chain from taking them all.
        const double handicap = 0.015 * static_cast<double>(std::ranges::count(
                                            trials, chain, [](const TuneTrial& trial) { return trial.method.chain; }));
        // A value that is not among the knob's counts as lying in their middle.
        const auto found = std::ranges::find(knob.values, current);
        const double place = found != knob.values.end()
                                 ? static_cast<double>(found - knob.values.begin())
                                 : std::floor(0.5 * static_cast<double>(knob.values.size())) - 0.5;
        for (size_t i = 0; i < knob.values.size(); ++i) {
            const double stride = static_cast<double>(i) - place;
            if (stride == 0 || inertTurns_.contains({chain, knob.key, stride > 0})) continue;
            const double expected = handicap + merit(logCostOf(trials[parent].result) + expectedEffect(knob, stride));
            if (expected >= best.merit) continue;
            MethodSpec method =
                trials[parent].method.with({std::string(knob.key), std::string(knob.values[i]), "tune"});
            if (!seen_.contains(identity(method))) best = {std::move(method), parent, knob.key, stride, expected};
        }
    }

    /// What the knob did when it was last turned, and a hope that fades as it is tried.
    [[nodiscard]] LogCost expectedEffect(const Knob& knob, double stride) const {
        const LogCost hope = knob.promise * (stride < 0 ? LogCost(-1.5, 0) : LogCost(0.5, -1));
        const auto known = effects_.find(knob.key);
        if (known == effects_.end() || known->second.tries == 0) return hope;
        return stride * known->second.perValue + hope / (5.0 * known->second.tries);
    }

    struct Effect {
        LogCost perValue;
        int tries;
    };

    const Settings* base_;
    TuneGoal goal_;
    std::vector<Overrides> fixed_;  ///< For each trial, its start's options.
    std::set<std::pair<std::vector<std::string>, std::map<std::string, std::string>>> seen_;
    std::map<std::string_view, Effect> effects_;
    std::set<std::tuple<std::vector<std::string>, std::string_view, bool>> inertTurns_;  ///< Chain, knob and direction.
};

}  // namespace

double TuneGoal::limited(const Result& result) const {
    return limit == Limit::time ? result.frameMs() : result.reflectiveError();
}

bool TuneGoal::metBy(const Result& result) const { return limited(result) <= value; }

bool TuneGoal::prefers(const Result& a, const Result& b) const {
    if (metBy(a) != metBy(b)) return metBy(a);
    const int axis = metBy(a) == (limit == Limit::time) ? 1 : 0;
    return logCostOf(a)[axis] < logCostOf(b)[axis];
}

std::vector<TuneTrial> searchSettings(std::span<const MethodSpec> starts, const Settings& base, const TuneGoal& goal,
                                      size_t trials, const Measure& evaluate) {
    SettingsSearch search(base, goal);
    for (const MethodSpec& start : starts) search.addStart({start, evaluate(start)});
    while (search.trials.size() < trials) {
        const auto step = search.mostPromising();
        if (std::isinf(step.merit)) break;
        search.addStep(step, evaluate(step.method));
    }
    return std::move(search.trials);
}

}  // namespace rl
