#include "cli/commands.hpp"
#include "core/options/settings.hpp"

namespace rl::cli {

ExitCode optionsCommand(CommandLine& line) {
    line.parse();
    for (const Option& option : optionTable()) {
        fmt::print("{} = {}  ({})\n    {}\n", option.key, option.fallback, allowedValues(option), option.help);
    }
    return ExitCode::success;
}

}  // namespace rl::cli
