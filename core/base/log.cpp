#include "core/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace rl::log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger created("reflectlab", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        created.set_pattern("%l: %v");
        return created;
    }();
    return instance;
}

spdlog::level::level_enum toSpdlog(Level level) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    return levels.at(static_cast<size_t>(level));
}

}  // namespace

void setLevel(Level lowestShown) { logger().set_level(toSpdlog(lowestShown)); }

bool shows(Level level) { return logger().should_log(toSpdlog(level)); }

void write(Level level, std::string_view message) {
    if (shows(level)) status("");
    logger().log(toSpdlog(level), message);
}

bool interactive() {
    static const bool redraws = [] {
        const char* terminal = std::getenv("TERM");
        return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
    }();
    return redraws;
}

void status(std::string_view line) {
    // Wrapping is off while the line is drawn, since a wrapped line could not be erased.
    if (interactive()) fmt::print(stderr, "\r\033[K\033[?7l{}\033[?7h", line);
}

}  // namespace rl::log
