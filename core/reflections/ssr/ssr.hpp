#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Screen-space reflections: rays are traced through the depth of the camera's view, and of its back faces.
MethodPointer makeSsr(const MethodContext& context);

}  // namespace rl
