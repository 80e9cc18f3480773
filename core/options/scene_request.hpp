#pragma once

#include <filesystem>

#include "core/options/settings.hpp"

namespace rl {

/// What a user has asked for, in rising precedence. A scene file's options come between `preset` and `config`.
struct OptionLayers {
    Overrides preset;
    Overrides config;
    Overrides flags;
};

struct SceneRequest {
    std::filesystem::path scene;
    OptionLayers options;
};

}  // namespace rl
