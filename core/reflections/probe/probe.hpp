#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Cube maps of the static objects, captured when the method is made.
MethodPointer makeBakedProbe(const MethodContext& context);

/// Cube maps of all objects, captured in each frame. The reflections within them come from a bake.
MethodPointer makeRealtimeProbe(const MethodContext& context);

}  // namespace rl
