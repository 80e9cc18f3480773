#pragma once

#include "core/scene/scene.hpp"

namespace rl {

/// The surroundings of what a camera looks at, if the scene is far larger than that, as with a ground that reaches the
/// horizon. Moving objects have no say in it.
std::optional<Focus> findFocus(const Scene& scene, const Camera& camera);

/// The space in which detail matters: the scene's focus or, without one, its steady bounds. Tolerances, offsets and
/// other lengths take their defaults from its diagonal.
Box focusBounds(const Scene& scene);

/// The part of a triangle that lies in a box, as a convex polygon. It is empty if there is none.
std::vector<vec3> clipToBox(const std::array<vec3, 3>& triangle, const Box& box);

}  // namespace rl
