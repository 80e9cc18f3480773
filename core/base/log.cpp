#include "core/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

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

void write(Level level, std::string_view message) { logger().log(toSpdlog(level), message); }

}  // namespace rl::log
