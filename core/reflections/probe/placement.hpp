#pragma once

#include <vector>

#include "core/options/settings.hpp"
#include "core/scene/scene.hpp"

namespace rl {

struct ProbeLayout {
    std::vector<Probe> probes;
    /// The first probes are the main ones, which answer lookups. The others only show traced rays what those miss.
    size_t mainCount = 0;
};

/// The scene's own probes or, if it has none, ones placed to see the most of what its glossy surfaces reflect.
/// Each comes with a box. Dynamic objects and cameras have no say, and no device is needed.
ProbeLayout chooseProbes(const Scene& scene, const Settings& settings);

}  // namespace rl
