#pragma once

#include "core/options/settings.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// Whether half floats can hold the scene's light. They end at 65,504, and lose precision under 0.00006, which shows
/// at a high exposure.
bool fitsHalfFloats(const Scene& scene, const Settings& settings);

}  // namespace rl
