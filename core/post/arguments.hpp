#pragma once

#include "core/options/effect_list.hpp"
#include "core/post/declarations.hpp"
#include "core/post/effect.hpp"

namespace rl {

/// 1 to 4 for float to vec4, and 0 for any other GLSL type.
int floatCount(std::string_view type);

/// Gives each argument its uniform's type. Throws InputError for one that is unknown, missing or malformed.
std::map<std::string, Effect::Value> matchArguments(const EffectCall& call, const std::vector<Declaration>& parameters);

}  // namespace rl
