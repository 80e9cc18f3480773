#include <fmt/ranges.h>

#include <set>

#include "cli/manual/manual.hpp"
#include "core/options/settings.hpp"
#include "core/reflections/catalog.hpp"

namespace rl::cli {

CommandLine::Usage usageOf(const Command& command) {
    CommandLine line(std::string(command.name), std::string(command.summary), {"--help"});
    try {
        command.run(line);
    } catch (const HelpWanted&) {
        return line.usage();
    }
    throw std::logic_error(fmt::format("the command {} never parses its arguments", command.name));
}

Offer offerFor(const CommandLine::Argument& argument) {
    std::vector<std::string> words(argument.choices.begin(), argument.choices.end());
    const std::string& value = isPositional(argument) ? argument.names : argument.valueName;
    if (value == "METHOD") {
        for (const MethodInfo& method : methodCatalog()) words.emplace_back(method.name);
    } else if (value.starts_with("KEY=")) {
        for (const Option& option : optionTable()) words.push_back(fmt::format("{}=", option.key));
    }
    if (!words.empty()) return {Offer::Kind::words, fmt::format("{}", fmt::join(words, " "))};
    if (value == "DIR") return {Offer::Kind::folders};
    static const std::set<std::string_view> paths{"FILE", "HEATMAP", "IMAGE", "REPORT"};
    return {isPositional(argument) || paths.contains(value) ? Offer::Kind::files : Offer::Kind::nothing};
}

}  // namespace rl::cli
