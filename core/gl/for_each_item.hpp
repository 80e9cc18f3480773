#pragma once

#include "core/gl/gpu.hpp"

namespace rl::gl {

/// Runs a shader that includes common/for_each_item.glsl once for each of `count` items. It writes `bytesPerItem` to
/// the buffers that `outputs` show, which it has as images 0, 1 and so on.
void forEachItem(Gpu& gpu, Program& program, size_t count, size_t bytesPerItem,
                 std::initializer_list<const Texture*> outputs);

}  // namespace rl::gl
