#pragma once

#include "core/reflections/probe/probe_method.hpp"

namespace rl {

/// Places probes and captures the static objects in them, or finds that done in the context's bakes or store.
ProbeSetPointer bakeProbes(const MethodContext& context, bool traceable);

}  // namespace rl
