#pragma once

#include <string>
#include <vector>

namespace rl {

struct PassTime {
    std::string name;
    double ms = 0;
    double cpuMs = 0;  ///< Processor time on all threads, for a frame's passes on a software device.
};

/// Times in the order that the passes first ran. A pass that runs several times is listed once, with its total.
using PassTimes = std::vector<PassTime>;

inline double totalMs(const PassTimes& times) {
    double total = 0;
    for (const PassTime& time : times) total += time.ms;
    return total;
}

}  // namespace rl
