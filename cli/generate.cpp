#include "cli/commands.hpp"
#include "cli/manual/manual.hpp"
#include "core/base/text.hpp"

namespace rl::cli {

ExitCode generateCommand(CommandLine& line) {
    const std::vector<std::string_view> names{"man", "bash", "zsh"};
    constexpr std::array writers{manPage, bashCompletion, zshCompletion};
    std::string what;
    line.text({"WHAT", "", "One of " + alternatives(names), true, names}, what);
    line.example("source <(reflectlab generate bash)");
    line.parse();

    fmt::print("{}", writers.at(choose("WHAT", what, names))());
    return ExitCode::success;
}

}  // namespace rl::cli
