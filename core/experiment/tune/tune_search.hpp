#pragma once

#include <functional>

#include "core/job/method_spec.hpp"
#include "core/report/result.hpp"

namespace rl {

/// A limit on the frame time or on the error. The other is to be as low as it can.
struct TuneGoal {
    enum class Limit { time, error };

    Limit limit = Limit::time;
    double value = 0;  ///< Milliseconds, or FLIP on reflective pixels.

    /// The result's time or error, whichever is limited.
    [[nodiscard]] double limited(const Result& result) const;
    [[nodiscard]] bool metBy(const Result& result) const;
    /// Whether `a` is the better choice. Of two that miss the limit, the closer is.
    [[nodiscard]] bool prefers(const Result& a, const Result& b) const;
};

/// Renders a method on some cameras, for its time and its error.
using Measure = std::function<Result(const MethodSpec&)>;

struct TuneTrial {
    MethodSpec method;
    Result result;       ///< With an error.
    bool inert = false;  ///< Its last change left the picture as it was, so a difference in time is likely noise.
};

/// Evaluates each start, then changes one option at a time until there are `trials` in all. It learns what each
/// change does to time and error, and always tries the change, to any earlier trial, that promises most.
/// `base` gives the value of each option that a method does not set. The starts' own options stay fixed.
std::vector<TuneTrial> searchSettings(std::span<const MethodSpec> starts, const Settings& base, const TuneGoal& goal,
                                      size_t trials, const Measure& evaluate);

}  // namespace rl
