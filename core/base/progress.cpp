#include "core/base/progress.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/log.hpp"

namespace rl {

Progress::Progress(std::string task) : task_(std::move(task)) {}

Progress::~Progress() {
    if (shownAtMs_ > 0) log::status("");
}

void Progress::update(double done, std::string_view step) {
    constexpr size_t barWidth = 20;
    const double intervalMs = log::interactive() ? 200 : 3000;
    const double now = clock_.ms();
    if (!log::shows(log::Level::info) || now - shownAtMs_ < intervalMs || done >= 1) return;
    shownAtMs_ = now;

    done = std::clamp(done, 0.0, 1.0);
    std::string state = fmt::format("{:.0f}%", 100 * done);
    if (done > 0) state += fmt::format(", {} left", durationText(now * (1 - done) / done));
    if (!step.empty()) state += fmt::format(" ({})", step);
    if (log::interactive()) {
        const std::string bar(static_cast<size_t>(done * barWidth), '#');
        log::status(fmt::format("{} [{:.<{}}] {}", task_, bar, barWidth, state));
    } else {
        log::info("{}: {}", task_, state);
    }
}

std::string durationText(double ms) {
    if (ms < 1000) return fmt::format("{:.0f} ms", ms);
    const long seconds = std::lround(ms / 1000);
    return seconds < 60 ? fmt::format("{} s", seconds) : fmt::format("{} min {} s", seconds / 60, seconds % 60);
}

}  // namespace rl
