#pragma once

#include <fmt/format.h>

#include <string_view>

/// Logging to stderr. spdlog stays behind this header because it is slow to compile.
namespace rl::log {

enum class Level { debug, info, warning, error };

void setLevel(Level lowestShown);
bool shows(Level level);
void write(Level level, std::string_view message);

/// Whether stderr is a terminal that can redraw a line.
bool interactive();
/// Shows a line on such a terminal, until the next status or message replaces it.
void status(std::string_view line);

template <class... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::debug, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace rl::log
