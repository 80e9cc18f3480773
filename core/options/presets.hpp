#pragma once

#include <string_view>
#include <vector>

#include "core/options/settings.hpp"

namespace rl {

/// A table of options that is built in, from configs/presets/NAME.toml.
struct Preset {
    std::string_view name;
    std::string_view summary;  ///< The file's first line, which is a comment.
    std::string_view toml;
};

std::vector<Preset> presets();
std::vector<std::string_view> presetNames();

/// Throws InputError, prefixed with `source`, for an unknown name.
Overrides presetOptions(std::string_view name, std::string_view source = "--preset");

}  // namespace rl
