#pragma once

#include "core/scene/scene.hpp"

/// Simple meshes, centred on the origin, with normals, tangents and texture coordinates from 0 to 1.
/// `segments` is the number of steps around the Y axis.
namespace rl {

/// Faces +Y; `size` is along X and Z.
Mesh planeMesh(vec2 size);
/// Faces +Z; `size` is along X and Y.
Mesh quadMesh(vec2 size);
Mesh boxMesh(vec3 size);
Mesh sphereMesh(float radius, unsigned segments = 48);
Mesh cylinderMesh(float radius, float height, unsigned segments = 48);
/// Lies flat. `radius` reaches the middle of the tube.
Mesh torusMesh(float radius, float tubeRadius, unsigned segments = 48);

}  // namespace rl
