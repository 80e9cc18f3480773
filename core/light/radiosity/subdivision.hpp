#pragma once

#include "core/scene/scene.hpp"

namespace rl {

/// The same surfaces, with each edge of the lit, static objects halved until none is longer than `longestEdge` in
/// the world. Outside the scene's focus, edges grow with their distance from it.
/// Whether an edge is split depends on that edge alone, so no cracks open.
Scene subdivided(Scene scene, float longestEdge);

}  // namespace rl
