#include "cli/commands.hpp"
#include "core/describe/option_pages.hpp"

namespace rl::cli {

ExitCode optionsCommand(CommandLine& line) {
    std::string filter;
    bool markdown = false;
    line.text({"WORD", "", "List only what has this in its name"}, filter);
    line.flag("--markdown", "Print the whole reference page", markdown);
    line.example("reflectlab options ssr");
    line.parse();

    fmt::print("{}", markdown ? optionsMarkdown() : optionListing(filter));
    return ExitCode::success;
}

}  // namespace rl::cli
