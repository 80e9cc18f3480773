#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/options/settings.hpp"

namespace rl::gl {

using Defines = std::vector<std::pair<std::string_view, int>>;

/// The text of shaders/PATH, ready to compile:
/// - `#include "PATH"` is expanded, once for each file;
/// - each option that the text names is defined, as OPT_SSR_MULTIPLIER for `ssr.multiplier`, or as
///   OPT_SSR_BLEND_ADDITIVE (0 or 1) for each choice of `ssr.blend`.
/// The file `prelude`, if there is one, comes first.
std::string shaderSource(std::string_view path, const Defines& defines, const Settings& settings,
                         std::string_view prelude = {});

/// A compiler's log, followed by the files that its source numbers stand for.
std::string explainLog(std::string_view log, std::string_view source);

}  // namespace rl::gl
