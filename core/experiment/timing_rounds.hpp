#pragma once

#include "core/base/progress.hpp"
#include "core/job/session.hpp"

namespace rl {

struct TimingOptions {
    std::optional<int> frames;  ///< The number of rounds. Without it, as many as fill `msPerJob`.
    double msPerJob = 300;
    bool settles = false;      ///< Whether to take more rounds while it is open which of two jobs is faster.
    bool keepsLinear = false;  ///< Whether to keep each picture's linear light too.

    /// The frames that lead to the job's picture. It never depends on the clock.
    [[nodiscard]] int framesToPicture(const RenderJob& job) const { return frames.value_or(job.hasHistory() ? 8 : 1); }
};

struct TimedJob {
    Result result;
    Image8 image;
    ImageF linear;
};

/// Sees a job's shot, with its index, after the last round.
using ShotVisitor = std::function<void(size_t, const Shot&)>;

/// Sets up and warms up every job, then times one frame of each in turn, round after round, so that a machine that
/// warms up, slows down or gets busy does so for all alike.
std::vector<TimedJob> timeInRounds(Session& session, std::span<const RenderJob> jobs, const TimingOptions& options,
                                   const ShotVisitor& visit = {}, Progress* progress = nullptr);

/// Tells the user if much waiting for other programs was taken out of the times.
void reportBusyMachine(std::span<const Result> results);

}  // namespace rl
