#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Screen-space planar reflections (Cichocki 2017): each pixel is scattered to where a plane reflects it.
MethodPointer makeSspr(const MethodContext& context);

}  // namespace rl
