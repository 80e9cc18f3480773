#pragma once

#include <string>
#include <string_view>

/// The methods, presets and options, written out from their declarations.
namespace rl {

/// Returns the listing for a terminal. A filter keeps the lines whose name contains it; one that keeps nothing throws
/// InputError.
std::string optionListing(std::string_view filter);

/// Returns the contents of docs/options.md.
std::string optionsMarkdown();

}  // namespace rl
