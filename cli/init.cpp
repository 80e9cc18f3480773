#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "core/describe/starter.hpp"
#include "core/options/chain_text.hpp"

namespace rl::cli {

ExitCode initCommand(CommandLine& line) {
    std::filesystem::path folder;
    line.text({"DIR", "", "Where suite.toml, scenes/ and methods/ go. No file is ever replaced", true}, folder);
    line.example("reflectlab init lab");
    line.parse();

    writeStarter(folder);
    const auto within = [&](const char* name) { return shellQuote((folder / name).lexically_normal().string()); };
    fmt::print("Try:\n  reflectlab compare {} -o {}\n  reflectlab check {} --update\n", within("scenes/gallery.toml"),
               within("out"), within("suite.toml"));
    fmt::print(
        "  reflectlab compare {} -m {} -m ssr+baked-probe -o {}\n", within("scenes/gallery.toml"),
        shellQuote(ChainText{{(folder / "methods/simple-ssr.glsl").lexically_normal().string(), "baked-probe"}}.join()),
        within("out"));
    return ExitCode::success;
}

}  // namespace rl::cli
