#pragma once

#include <string_view>
#include <vector>

#include "core/options/toml.hpp"

namespace rl {

/// A table of options that is built in, from configs/presets/NAME.toml.
struct Preset {
    std::string_view name;
    std::string_view summary;  ///< The file's first line, which is a comment.
    std::string_view toml;

    [[nodiscard]] TomlValue document() const;
};

std::vector<Preset> presets();
std::vector<std::string_view> presetNames();

/// The chain of `-m @NAME`: the preset's `method`, or else the one that it is `meant_for`, which --preset does not set.
std::string presetChain(const Preset& preset);

/// These throw InputError, prefixed with `source`, for an unknown name.
Preset findPreset(std::string_view name, std::string_view source = "--preset");
Overrides presetOptions(std::string_view name, std::string_view source = "--preset");

}  // namespace rl
