#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "core/gl/name.hpp"
#include "core/options/settings.hpp"

namespace rl::gl {

struct Define {
    Define(Name macro, std::integral auto number) : name(macro), value(static_cast<int>(number)) {}

    Name name;
    int value;
};

using Defines = std::vector<Define>;

inline Defines operator+(Defines first, const Defines& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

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
