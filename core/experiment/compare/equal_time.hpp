#pragma once

#include "core/experiment/timing_rounds.hpp"

namespace rl {

/// The jobs, each with the `samples` that bring its frame nearest to `ms` or, without that, to the slowest job's. A
/// sentence is added to `warnings` for each that is well over it with one sample.
std::vector<RenderJob> atEqualTime(Session& session, std::vector<RenderJob> jobs, std::optional<double> ms,
                                   const TimingOptions& timing, std::vector<std::string>& warnings);

/// The samples to try next, from two counts and their frame times. Equal counts mean that only one was timed.
int samplesToFill(double ms, std::pair<int, double> earlier, std::pair<int, double> latest);

}  // namespace rl
