#pragma once

#include <span>

#include "core/scene/scene.hpp"

namespace rl {

/// The point on the camera's axis at the usual depth of what it sees.
vec3 orbitPivot(const Scene& scene, const Camera& camera);

/// The camera, turned about the vertical through the pivot.
Camera orbited(Camera camera, vec3 pivot, float degrees);

/// Another view of the same things: `orbited`, but by less where that would take the camera through a surface.
Camera nearbyView(const Scene& scene, const Camera& camera, float degrees);

/// The camera at `part`, from 0 to 1, of the way through evenly timed keys.
Camera cameraBetween(std::span<const Camera> keys, float part);

}  // namespace rl
