#pragma once

#include <string>

#include "core/base/stopwatch.hpp"

namespace rl {

/// Shows how far long work is, and the time left: a bar on a terminal, and a plain line now and then in a pipe.
/// Short work shows nothing.
class Progress {
public:
    explicit Progress(std::string task);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// `done` runs from 0 to 1. `step` names what comes next.
    void update(double done, std::string_view step = {});

private:
    std::string task_;
    Stopwatch clock_;
    double shownAtMs_ = 0;
};

/// Formats a duration as "850 ms", "12 s" or "3 min 20 s".
std::string durationText(double ms);

}  // namespace rl
