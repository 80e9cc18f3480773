#include <fmt/ranges.h>

#include "cli/manual/manual.hpp"
#include "core/base/text.hpp"
#include "core/options/presets.hpp"
#include "core/reflections/catalog.hpp"

namespace rl::cli {
namespace {

/// Text that roff prints as it stands, so that a flag or a quote can be copied into a shell.
std::string roff(std::string_view text) {
    static const LetterReplacements escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                            {'`', "\\(ga"}, {'~', "\\(ti"}, {'"', "\\(dq"}};
    return (text.starts_with('.') ? "\\&" : "") + withReplacements(text, escapes);
}

std::string manItem(std::string_view name, std::string_view value, std::string_view text) {
    return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name), roff(value), roff(text));
}

std::string manCommand(const Command& command) {
    const CommandLine::Usage usage = usageOf(command);
    std::string synopsis(command.name);
    std::string items;
    for (const auto& argument : usage.arguments) {
        const std::vector<std::string> names = split(argument.names, ',');
        if (argument.required) {
            synopsis += ' ' + names.front() + (argument.valueName.empty() ? "" : ' ' + argument.valueName);
        } else if (isPositional(argument)) {
            synopsis += fmt::format(" [{}]", argument.names);
        }
        items += manItem(fmt::format("{}", fmt::join(names, ", ")),
                         argument.valueName + (argument.repeats ? " ..." : ""), argument.help);
    }
    for (const std::string& example : usage.examples) items += fmt::format(".PP\n$ {}\n", roff(example));
    return fmt::format(".SS reflectlab {}\n{}.\n{}", roff(synopsis), roff(command.summary), items);
}

std::string manOptions() {
    std::string text =
        ".SH METHODS\nMethods joined by + form a chain, in which each fills what those before it miss.\n";
    for (const MethodInfo& method : methodCatalog()) text += manItem(method.name, "", method.summary);
    text += ".SH PRESETS\n";
    for (const Preset& preset : presets()) text += manItem(preset.name, "", preset.summary);
    text +=
        ".SH OPTIONS\nThese are for \\fB\\-\\-set\\fR, and for config, scene and suite files. Each shows its "
        "default.\n";
    for (const Option& option : optionTable()) {
        text += manItem(option.key, option.fallback, fmt::format("{} Takes {}.", option.help, allowedValues(option)));
    }
    return text;
}

}  // namespace

std::string manPage() {
    std::string page = fmt::format(R"(.TH REFLECTLAB 1 "" "reflectlab {}"
.nh
.ad l
.SH NAME
reflectlab \- {}
.SH SYNOPSIS
\fBreflectlab\fR \fICOMMAND\fR [\fIARGUMENTS\fR]
.br
\fBreflectlab \-\-version\fR
.SH COMMANDS
)",
                                   REFLECTLAB_VERSION, roff(programSummary));
    for (const Command& command : commands) page += manCommand(command);
    return page + manOptions() +
           fmt::format(
               ".SH EXIT STATUS\n{}.\n.SH SEE ALSO\nThe guides in share/doc/reflectlab, under /usr or /usr/local.\n",
               exitCodes);
}

}  // namespace rl::cli
