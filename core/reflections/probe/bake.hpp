#pragma once

#include "core/reflections/probe/probe_method.hpp"

namespace rl {

struct ProbeBake {
    ProbeSetPointer probes;
    /// The bounce before, whose reflections those show. Null if they show the environment's.
    ProbeSetPointer inner;
};

/// Places probes and captures the static objects in them, or finds that done in the context's bakes or store.
std::shared_ptr<const ProbeBake> bakeProbes(const MethodContext& context);

}  // namespace rl
