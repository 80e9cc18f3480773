#pragma once

#include "core/scene/scene_graph.hpp"
#include "core/scene/staging/survey.hpp"

namespace rl {

/// Polishes the scene's own floor or ground; if it has neither, lays a floor under it. Returns the floor's height.
/// `survey` is of the graph at time 0. A new floor lies below the `laterPoses` too.
float makeReflectiveFloor(SceneGraph& graph, const Survey& survey, std::span<const Scene> laterPoses, float roughness);

}  // namespace rl
