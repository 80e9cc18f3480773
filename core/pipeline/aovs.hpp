#pragma once

#include "core/options/settings.hpp"
#include "core/pipeline/inspection.hpp"

namespace rl {

/// The AOVs that a chain has: the built-in ones, its methods' own, and the buffers that effects add. Throws InputError
/// if such a buffer has the name of another AOV.
std::vector<std::string> aovNames(const std::vector<std::string>& chain, const Settings& settings);

/// The name among those that `typed` spells, in any letter case. Throws InputError if there is none.
std::string chooseAov(std::string_view typed, const std::vector<std::string>& chain, const Settings& settings);

}  // namespace rl
