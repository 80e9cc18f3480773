#pragma once

#include <vector>

#include "core/options/settings.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// The scene's own probes or, if it has none, ones placed to see the most of what its glossy surfaces reflect.
/// Each comes with a box. Dynamic objects have no say, and no device is needed.
std::vector<Probe> chooseProbes(const Scene& scene, const Settings& settings);

}  // namespace rl
