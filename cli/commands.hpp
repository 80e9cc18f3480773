#pragma once

#include <array>
#include <string_view>

#include "cli/command_line.hpp"
#include "core/base/error.hpp"

/// The subcommands. Each is one file beside this one, with one declaration and one row here.
namespace rl::cli {

ExitCode compareCommand(CommandLine& line);
ExitCode sweepCommand(CommandLine& line);
ExitCode tuneCommand(CommandLine& line);
ExitCode motionCommand(CommandLine& line);
ExitCode renderCommand(CommandLine& line);
ExitCode benchCommand(CommandLine& line);
ExitCode diffCommand(CommandLine& line);
ExitCode checkCommand(CommandLine& line);
ExitCode batchCommand(CommandLine& line);
ExitCode mergeCommand(CommandLine& line);
ExitCode devicesCommand(CommandLine& line);
ExitCode infoCommand(CommandLine& line);
ExitCode viewsCommand(CommandLine& line);
ExitCode exportCommand(CommandLine& line);
ExitCode optionsCommand(CommandLine& line);
ExitCode initCommand(CommandLine& line);
ExitCode schemaCommand(CommandLine& line);
ExitCode generateCommand(CommandLine& line);

inline constexpr std::string_view programSummary = "Render, time and compare reflection methods, with no display";
inline constexpr std::string_view exitCodes =
    "0 success, 1 images or timings differ, 2 bad usage or input, 3 device, 4 output";

struct Command {
    std::string_view name;
    ExitCode (*run)(CommandLine&);
    std::string_view summary;
};

inline constexpr std::array commands{
    Command{"compare", compareCommand, "Score methods against a ray-traced reference, with a figure and a page"},
    Command{"sweep", sweepCommand, "Compare a method under many values of its options"},
    Command{"tune", tuneCommand, "Find the best method and settings for a time or error budget"},
    Command{"motion", motionCommand, "Render frames and a GIF or video, and measure flicker and popping"},
    Command{"render", renderCommand, "Render one picture"},
    Command{"bench", benchCommand, "Time a method, pass by pass"},
    Command{"diff", diffCommand, "Compare two images, or two folders of them"},
    Command{"check", checkCommand, "Render a suite and judge it against its references"},
    Command{"batch", batchCommand, "Render many jobs in one process"},
    Command{"merge", mergeCommand, "Join the reports of the shards of check or batch"},
    Command{"devices", devicesCommand, "List the devices that can render"},
    Command{"info", infoCommand, "Show what was understood of a scene"},
    Command{"views", viewsCommand, "Draw a plan of a scene, and propose cameras that see many reflections"},
    Command{"export", exportCommand, "Write the composed scene as glTF, for another renderer"},
    Command{"options", optionsCommand, "List the methods, presets and options"},
    Command{"init", initCommand, "Copy starter scenes, example shaders and a suite into a folder"},
    Command{"schema", schemaCommand, "Print the JSON Schema of a file format"},
    Command{"generate", generateCommand, "Print the man page, or completion for bash or zsh"},
};

}  // namespace rl::cli
