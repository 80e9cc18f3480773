#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Answers every ray with the environment. It ends every chain.
MethodPointer makeEnvironmentMethod(const Stage& stage);

}  // namespace rl
