#pragma once

#include <vector>

#include "core/scene/scene.hpp"

namespace rl {

struct PlacementRequest {
    int maxCount = 1;
    bool onePerRoom = true;  ///< Otherwise probes also go where furniture hides things from the others.
};

/// The scene's own probes or, if it has none, ones placed to see the most of what its glossy surfaces reflect.
/// Each comes with a box.
std::vector<Probe> placeProbes(const Scene& scene, const Box& bounds, const PlacementRequest& request);

}  // namespace rl
