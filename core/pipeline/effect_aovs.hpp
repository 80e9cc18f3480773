#pragma once

#include <string>
#include <vector>

#include "core/options/settings.hpp"

namespace rl {

/// The buffers that the effects of `post.chain` add. Throws InputError if one has the name of a built-in AOV.
std::vector<std::string> effectAovNames(const Settings& settings);

}  // namespace rl
