#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "core/describe/starter.hpp"

namespace rl::cli {

ExitCode initCommand(CommandLine& line) {
    std::filesystem::path folder;
    line.text({"DIR", "", "Where suite.toml and scenes/ go. No file is ever replaced", true}, folder);
    line.example("reflectlab init lab");
    line.parse();

    writeStarter(folder);
    const auto within = [&](const char* name) { return shellQuote((folder / name).lexically_normal().string()); };
    fmt::print("Try:\n  reflectlab compare {} -o {}\n  reflectlab check {} --update\n", within("scenes/gallery.toml"),
               within("out"), within("suite.toml"));
    return ExitCode::success;
}

}  // namespace rl::cli
