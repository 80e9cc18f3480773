#pragma once

#include "core/scene/rest_mesh.hpp"

/// Morphing and skinning on the processor, for framing a scene and for Embree. Frames use core/render/mesh_rigs.hpp.
namespace rl {

Mesh deform(const Deformation& deformation);

/// Whether each joint mirrors, and lastly whether `unskinned` does. Empty if there is no skin.
std::vector<bool> mirroredJoints(const Deformation& deformation);

/// Triangles that the joints mirror are wound the other way, so that their fronts stay outside.
std::vector<uvec3> deformedTriangles(const Deformation& deformation);

/// Bounds a mesh in any pose, from one box for each joint and morph target.
class DeformedBounds {
public:
    explicit DeformedBounds(const Deformation& anyPose);

    [[nodiscard]] Box in(const Deformation& pose) const;

private:
    std::vector<Box> ofJoints_;   ///< The vertices that each joint moves, at rest, and lastly those that none does.
    std::vector<Box> ofTargets_;  ///< Each target's offsets.
};

}  // namespace rl
