#pragma once

#include <vector>

#include "core/options/settings.hpp"

/// The options that users' shaders declare. They are no part of `optionTable`, but `findOption` and `Settings` know
/// them from the time that a shader is first named. Several threads may use these.
namespace rl {

/// The options' texts must last as long as the program.
void addShaderOptions(const std::vector<Option>& options);

/// Null if no shader has that key.
const Option* findShaderOption(std::string_view key);

/// Reads the shaders in a value of the option `method`, for their options. Throws InputError. It is defined in
/// core/reflections/user.
void loadShadersOf(std::string_view chain);

}  // namespace rl
