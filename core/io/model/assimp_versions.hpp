#pragma once

struct aiScene;

namespace rl {

/// Rewrites what a later assimp made of an FBX file in the conventions of 5.2: no transform in the root, full angles of
/// view, and bones that start from the mesh's own space.
void restoreFbxConventions(aiScene& scene);

}  // namespace rl
