#pragma once

#include <map>
#include <string_view>

namespace rl {

/// The files built into the program, by their path in the source tree ("shaders/surface.frag").
const std::map<std::string_view, std::string_view>& resources();

}  // namespace rl
