#pragma once

#include <string>

#include "core/scene/scene.hpp"

namespace rl {

/// The bytes of a .glb file with the scene's meshes as they are posed, and its materials, textures, lights and cameras.
/// `aspect` is the width over the height of the cameras' pictures. Throws OutputError past the format's 4 GiB.
std::string encodeGlb(const Scene& scene, float aspect);

}  // namespace rl
