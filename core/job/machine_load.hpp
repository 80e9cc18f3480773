#pragma once

#include "core/gl/timings.hpp"

namespace rl {

/// A software renderer shares the processors with every other program, so its frames take longer on a busy machine.
/// This measures that wait, from its construction on the drawing thread.
class MachineLoad {
public:
    MachineLoad();

    /// Shortens the frame that was drawn since then by its wait, and returns the wait in milliseconds.
    double removeWaiting(PassTimes& frame) const;

private:
    double queuedMs_;
    double ownMs_;
};

/// How a frame's threads spent their time, in milliseconds.
struct ThreadTimes {
    double ownMs = 0;     ///< Processor time of the thread that submits the frame, and transforms its vertices.
    double queuedMs = 0;  ///< Summed over all threads: ready to run, but without a processor.
    int processors = 1;
};

/// The same for times that are known. The frame loses no more than its threads were queued for, and keeps at least
/// the time that its work takes: the submitting thread's, and the rest spread evenly over the processors.
double removeWaiting(PassTimes& frame, const ThreadTimes& threads);

}  // namespace rl
