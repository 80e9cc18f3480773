#pragma once

#include <set>

#include "core/experiment/tune/tune_search.hpp"

namespace rl {

/// A trial, measured afresh on a camera that the search never saw.
struct Finalist {
    MethodSpec method;
    Result result;
    bool fits = false;  ///< Within the limit there, and also where it was tuned.
};

/// Where nothing fits, both are a near miss.
struct TuneChoice {
    Finalist pick;
    Finalist bestDefault;
    std::set<std::string> rejected;  ///< The methods that did not hold up on the held-out camera.
};

/// Replaces the results of some trials with ones that were timed for longer, and together.
using Retime = std::function<void(std::span<TuneTrial* const>)>;

/// The best trial that no other dominates, and that fits and beats the best default that fits, or else that default.
/// The first `defaults` trials are the defaults. The held-out camera vetoes trials, and does not rank them.
TuneChoice chooseTrial(std::vector<TuneTrial> trials, size_t defaults, const TuneGoal& goal, const Measure& heldOut);

/// `searchSettings`, then `retime` for the trials that could win, then `chooseTrial`. If the held-out camera breaks the
/// limit for every finalist, the search runs once more with room for that. `evaluate` is asked again for methods that
/// it has measured.
TuneChoice searchAndChoose(std::span<const MethodSpec> starts, const Settings& base, const TuneGoal& goal,
                           size_t trials, const Measure& evaluate, const Measure& heldOut, const Retime& retime = {});

}  // namespace rl
