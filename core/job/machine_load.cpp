#include "core/job/machine_load.hpp"

#include <sched.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>

namespace rl {
namespace {

double ownProcessorMs() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

/// The kernel's count of how long this process's threads have stood in a run queue. 0 if it keeps none.
double runQueueMs() {
    double total = 0;
    std::error_code ignored;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
        double ranNs = 0;
        double queuedNs = 0;
        std::ifstream(thread.path() / "schedstat") >> ranNs >> queuedNs;
        total += 1e-6 * queuedNs;
    }
    return total;
}

int usableProcessors() {
    cpu_set_t set{};
    sched_getaffinity(0, sizeof set, &set);
    return std::max(CPU_COUNT(&set), 1);
}

}  // namespace

MachineLoad::MachineLoad() : queuedMs_(runQueueMs()), ownMs_(ownProcessorMs()) {}

double MachineLoad::removeWaiting(PassTimes& frame) const {
    return rl::removeWaiting(frame, {ownProcessorMs() - ownMs_, runQueueMs() - queuedMs_, usableProcessors()});
}

double removeWaiting(PassTimes& frame, const ThreadTimes& threads) {
    double cpuMs = 0;
    for (const PassTime& pass : frame) cpuMs += pass.cpuMs;
    const double ownMs = std::min(threads.ownMs, cpuMs);
    const double workMs = ownMs + (cpuMs - ownMs) / threads.processors;
    const double waitedMs = std::min(threads.queuedMs, totalMs(frame) - workMs);
    if (waitedMs <= 0 || cpuMs <= 0) return 0;

    // The wait is taken from the passes that ran longest for the work that they did.
    const auto excess = [&](const PassTime& pass) { return std::max(pass.ms - workMs * pass.cpuMs / cpuMs, 0.0); };
    double allExcess = 0;
    for (const PassTime& pass : frame) allExcess += excess(pass);
    for (PassTime& pass : frame) pass.ms -= waitedMs * excess(pass) / allExcess;
    return waitedMs;
}

}  // namespace rl
