#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Traces rays against the scene's triangles, and shades their hits with the rasteriser's material and lights.
MethodPointer makeRaytraced(const MethodContext& context);

}  // namespace rl
