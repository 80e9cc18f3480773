#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

/// The man page and the shells' completion, written from the declarations that --help shows.
namespace rl::cli {

std::string manPage();
std::string bashCompletion();
std::string zshCompletion();

/// Runs the command as far as its declarations go.
CommandLine::Usage usageOf(const Command& command);

inline bool isPositional(const CommandLine::Argument& argument) { return !argument.names.starts_with('-'); }

/// What a shell offers for an argument's value.
struct Offer {
    enum class Kind { nothing, files, folders, words };
    Kind kind = Kind::nothing;
    std::string words;  ///< With spaces between them.
};

Offer offerFor(const CommandLine::Argument& argument);

}  // namespace rl::cli
