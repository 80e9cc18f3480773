#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Planar mirrors: the view is drawn again, mirrored in each plane. Rough and rippled ones trace rays in that image.
MethodPointer makeMirror(const MethodContext& context);

}  // namespace rl
