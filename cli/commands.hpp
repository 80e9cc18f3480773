#pragma once

#include <array>
#include <string_view>

#include "cli/command_line.hpp"
#include "core/base/error.hpp"

/// The subcommands. Each is one file beside this one, with one declaration and one row here.
namespace rl::cli {

ExitCode diffCommand(CommandLine& line);
ExitCode optionsCommand(CommandLine& line);

struct Command {
    std::string_view name;
    ExitCode (*run)(CommandLine&);
    std::string_view summary;
};

inline constexpr std::array commands{
    Command{"diff", diffCommand, "Compare two images, or two folders of them"},
    Command{"options", optionsCommand, "List the methods, presets and options"},
};

}  // namespace rl::cli
