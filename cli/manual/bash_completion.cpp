#include <fmt/ranges.h>

#include "cli/manual/manual.hpp"
#include "core/base/text.hpp"

namespace rl::cli {
namespace {

constexpr std::string_view bashScript = R"bash(# bash completion for reflectlab, from `reflectlab generate bash`.

_reflectlab_offer() {{
    mapfile -t COMPREPLY < <(compgen "$@" -- "$word")
    case $1 in
    -f | -d) compopt -o filenames 2>/dev/null ;;
    *) [[ ${{COMPREPLY[0]-}} != *= ]] || compopt -o nospace 2>/dev/null ;;
    esac
    return 0
}}

_reflectlab() {{
    local word=$2 before=$3
    COMPREPLY=()
    # bash splits --flag=value and key=value at the equals sign.
    [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
    if ((COMP_CWORD == 1)); then
        _reflectlab_offer -W '{names} --help --version'
        return
    fi
    case ${{COMP_WORDS[1]}} in
{cases}    esac
}}

complete -F _reflectlab reflectlab
)bash";

std::string bashAction(const CommandLine::Argument& argument) {
    const Offer offer = offerFor(argument);
    if (offer.kind == Offer::Kind::nothing) return ":";
    if (offer.kind == Offer::Kind::words) return "_reflectlab_offer -W " + shellQuote(offer.words);
    return offer.kind == Offer::Kind::folders ? "_reflectlab_offer -d" : "_reflectlab_offer -f";
}

std::string bashCase(const Command& command) {
    std::string values;
    std::string positional = ":";
    std::vector<std::string> flags;
    for (const auto& argument : usageOf(command).arguments) {
        if (isPositional(argument)) {
            positional = bashAction(argument);
            continue;
        }
        const std::vector<std::string> names = split(argument.names, ',');
        flags.insert(flags.end(), names.begin(), names.end());
        if (argument.valueName.empty()) continue;
        values += fmt::format("        {},*) {} ;;\n", fmt::join(names, ",* | "), bashAction(argument));
    }
    return fmt::format(
        "    {})\n        case $before,$word in\n{}        *,-*) _reflectlab_offer -W '{}' ;;\n"
        "        *) {} ;;\n        esac\n        ;;\n",
        command.name, values, fmt::join(flags, " "), positional);
}

}  // namespace

std::string bashCompletion() {
    std::vector<std::string_view> names;
    std::string cases;
    for (const Command& command : commands) {
        names.push_back(command.name);
        cases += bashCase(command);
    }
    return fmt::format(bashScript, fmt::arg("names", fmt::join(names, " ")), fmt::arg("cases", cases));
}

}  // namespace rl::cli
