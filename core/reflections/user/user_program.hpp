#pragma once

#include "core/gl/gpu.hpp"
#include "core/reflections/user/user_shader.hpp"

namespace rl {

/// What a user's uniform is called in the compiled program. Names like the renderer's own, such as uNear, differ.
std::string compiledName(const std::string& uniform);

/// Compiles the function that draws `buffer` or, for null, the one that answers rays. It counts work if the device is
/// doing so. Throws InputError, with the user's own file and lines, if it does not compile.
gl::Program& compileUserPass(gl::Gpu& gpu, const UserShader& shader, const UserShader::Buffer* buffer);

}  // namespace rl
