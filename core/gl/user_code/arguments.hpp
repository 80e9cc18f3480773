#pragma once

#include <variant>

#include "core/base/math.hpp"
#include "core/gl/user_code/declarations.hpp"

namespace rl {

using UniformValue = std::variant<int, float, vec2, vec3, vec4>;

/// 1 to 4 for float to vec4, and 0 for any other GLSL type.
int floatCount(std::string_view type);

/// Throws InputError unless a user can give a value of the uniform's type.
void checkParameterType(std::string_view file, const Declaration& parameter);

/// Gives the text its uniform's type. Throws InputError, whose message starts with `subject`, if it is malformed.
UniformValue parseArgument(std::string_view subject, const Declaration& parameter, const std::string& text);

}  // namespace rl
