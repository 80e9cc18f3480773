#include <fmt/format.h>

#include "cli/manual/manual.hpp"
#include "core/base/text.hpp"

namespace rl::cli {
namespace {

constexpr std::string_view zshScript = R"zsh(#compdef reflectlab
# zsh completion for reflectlab, from `reflectlab generate zsh`.

if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)zsh";

/// For the brackets of an `_arguments` specification.
std::string zshDescription(std::string_view help) { return withBackslashes(help, "[]\\:`$"); }

std::string zshAction(const CommandLine::Argument& argument) {
    const Offer offer = offerFor(argument);
    if (offer.kind == Offer::Kind::nothing) return " ";
    if (offer.kind != Offer::Kind::words) return offer.kind == Offer::Kind::folders ? "_files -/" : "_files";
    return offer.words.ends_with('=') ? "compadd -S '' " + offer.words : fmt::format("({})", offer.words);
}

std::vector<std::string> zshSpecifications(const CommandLine::Usage::Entry& argument) {
    const std::string_view repeats = argument.repeats ? "*" : "";
    if (isPositional(argument)) return {fmt::format("{}:{}:{}", repeats, argument.names, zshAction(argument))};
    const bool takesValue = !argument.valueName.empty();
    const std::string value = takesValue ? fmt::format(":{}:{}", argument.valueName, zshAction(argument)) : "";
    std::vector<std::string> specifications;
    for (const std::string& name : split(argument.names, ',')) {
        specifications.push_back(fmt::format("{}{}{}[{}]{}", repeats, name, takesValue && name[1] == '-' ? "=" : "",
                                             zshDescription(argument.help), value));
    }
    return specifications;
}

}  // namespace

std::string zshCompletion() {
    std::string summaries;
    std::string cases;
    for (const Command& command : commands) {
        summaries += fmt::format("        {}\n", shellQuote(fmt::format("{}:{}", command.name, command.summary)));
        cases += fmt::format("{})\n    _arguments", command.name);
        for (const auto& argument : usageOf(command).arguments) {
            for (const std::string& text : zshSpecifications(argument)) cases += " \\\n        " + shellQuote(text);
        }
        cases += "\n    ;;\n";
    }
    return fmt::format(zshScript, summaries, cases);
}

}  // namespace rl::cli
