#include <algorithm>
#include <cstdio>

#include "cli/commands.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"

namespace rl::cli {
namespace {

void printUsage(std::FILE* stream) {
    fmt::print(stream, "{}.\nUsage: reflectlab COMMAND [ARGUMENTS]\n\nCommands:\n", programSummary);
    for (const Command& command : commands) fmt::print(stream, "  {:10}{}\n", command.name, command.summary);
    fmt::print(stream,
               "\n`reflectlab COMMAND --help` explains one. `reflectlab --version` prints the version.\n"
               "Exit codes: {}.\n",
               exitCodes);
}

ExitCode dispatch(std::vector<std::string> words) {
    if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
    if (words.empty()) {
        printUsage(stderr);
        return ExitCode::input;
    }
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
        printUsage(stdout);
        return ExitCode::success;
    }
    if (words[0] == "--version") {
        fmt::print("reflectlab {}\n", REFLECTLAB_VERSION);
        return ExitCode::success;
    }
    std::vector<std::string_view> names(commands.size());
    std::ranges::transform(commands, names.begin(), &Command::name);
    const Command& command = commands.at(choose("the first argument", words[0], names));
    CommandLine line(std::string(command.name), std::string(command.summary), {words.begin() + 1, words.end()});
    try {
        return command.run(line);
    } catch (const HelpWanted& help) {
        fmt::print("{}", help.text);
        return ExitCode::success;
    }
}

ExitCode runReportingErrors(std::vector<std::string> words) {
    try {
        const ExitCode code = dispatch(std::move(words));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw OutputError("cannot write to standard output.");
        return code;
    } catch (const Error& error) {
        log::write(log::Level::error, error.what());
        return error.code();
    } catch (const std::bad_alloc&) {
        log::write(log::Level::error, "out of memory. Try a smaller size or scene.");
    } catch (const std::exception& error) {
        log::write(log::Level::error, error.what());
    }
    return ExitCode::input;
}

}  // namespace
}  // namespace rl::cli

int main(int argc, char** argv) { return static_cast<int>(rl::cli::runReportingErrors({argv + 1, argv + argc})); }
