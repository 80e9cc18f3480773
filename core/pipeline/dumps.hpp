#pragma once

#include <map>

#include "core/gl/gpu.hpp"

namespace rl {

/// Runs `draw`, and reads back the textures that the named passes, or "all", offer. They are keyed as
/// "PASS.TEXTURE". Throws InputError if one of those passes offered nothing.
std::map<std::string, ImageF> dumpPasses(gl::Gpu& gpu, const std::vector<std::string>& passes,
                                         const std::function<void()>& draw);

}  // namespace rl
