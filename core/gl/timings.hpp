#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace rl {

struct PassTime {
    std::string name;
    double ms = 0;
    /// For a frame's passes. On a GPU it is the time taken to issue the commands, and on a software device the
    /// processor time of all threads.
    double cpuMs = 0;
};

/// Times in the order that the passes first ran. A pass that runs several times is listed once, with its total.
using PassTimes = std::vector<PassTime>;

/// Adds to the entry of that name, which is appended if it is new.
inline void addTime(PassTimes& times, std::string_view name, double ms, double cpuMs = 0) {
    auto entry = std::ranges::find(times, name, &PassTime::name);
    if (entry == times.end()) entry = times.insert(entry, {std::string(name)});
    entry->ms += ms;
    entry->cpuMs += cpuMs;
}

inline double totalMs(const PassTimes& times) {
    double total = 0;
    for (const PassTime& time : times) total += time.ms;
    return total;
}

}  // namespace rl
