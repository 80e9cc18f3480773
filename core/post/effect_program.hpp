#pragma once

#include "core/gl/program_cache.hpp"
#include "core/post/effect.hpp"

namespace rl {

/// Puts an effect between post/interface.glsl and a main(). Output 0 is colour, 1 is normal and depth, and the
/// effect's buffers follow. Throws InputError, with the effect's own file and lines, if it does not compile.
gl::Program& compileEffect(gl::ProgramCache& programs, const Effect& effect, const Settings& settings);

}  // namespace rl
