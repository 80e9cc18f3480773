#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/io/protected_inputs.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the library names it.
class App;
}

namespace rl::cli {

/// Thrown for --help, to end the command before it does any work.
struct HelpWanted {
    std::string text;
};

/// One subcommand's arguments. A command binds its variables, calls `parse`, then does its work.
/// CLI11 stays behind this header because it is slow to compile.
class CommandLine {
public:
    /// What --help says of an argument. `names` is "-o,--output", or a word without dashes for a positional.
    struct Argument {
        std::string names;
        std::string valueName;  ///< "FILE"
        std::string help;
        bool required = false;
        std::vector<std::string_view> choices;  ///< What a shell offers for the value.
    };
    /// What a command has declared, for the man page and the shells' completion.
    struct Usage {
        struct Entry : Argument {
            bool repeats = false;
        };
        std::vector<Entry> arguments;
        std::vector<std::string> examples;
    };
    using Setter = std::function<void(const std::string&)>;

    CommandLine(const std::string& name, const std::string& summary, std::vector<std::string> words);
    ~CommandLine();
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;

    void flag(const std::string& names, const std::string& help, bool& target);
    /// The setter is called for the one value, or for each of the repeated ones.
    void once(const Argument& argument, const Setter& setter);
    void repeated(const Argument& argument, const Setter& setter);

    /// Text or a path, or an optional one.
    template <class T>
    void text(const Argument& argument, T& target) {
        once(argument, [&target](const std::string& value) { target = value; });
    }

    template <class T>
    void texts(const Argument& argument, std::vector<T>& target) {
        repeated(argument, [&target](const std::string& value) { target.emplace_back(value); });
    }

    /// --report, which takes - for standard output. The command must then print nothing else there.
    void report(const std::string& help, std::filesystem::path& target);

    /// The type of the limits says whether the number is whole. The target may be an optional.
    template <class T, class Limit>
    void number(const Argument& argument, T& target, Limit min, Limit max) {
        once(argument, [=, &target](const std::string& value) {
            target = static_cast<Limit>(checkedNumber(argument, value, min, max, std::is_integral_v<Limit>));
        });
    }

    /// Shown at the end of the help.
    void example(const std::string& command);

    /// Fills the bound variables, and applies --quiet and --verbose. Throws InputError or HelpWanted.
    void parse();

    /// The whole command, quoted for a shell, so that a report can say how to repeat it. The options that are
    /// `leftOut`, such as "--output", are dropped with their values, however they were spelled.
    [[nodiscard]] std::string asTyped(const std::vector<std::string>& leftOut = {}) const;

    /// The files that were read to parse the command, such as configs. The command's session takes them over.
    ProtectedInputs& inputs() { return inputs_; }

    [[nodiscard]] const Usage& usage() const { return usage_; }

private:
    static double checkedNumber(const Argument& argument, const std::string& value, double min, double max, bool whole);
    void rejectExtras() const;

    std::unique_ptr<CLI::App> app_;
    std::vector<std::string> words_;
    Usage usage_;
    ProtectedInputs inputs_;
};

}  // namespace rl::cli
