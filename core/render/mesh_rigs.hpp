#pragma once

#include <map>

#include "core/scene/rest_mesh.hpp"

namespace rl {

/// The arrays that deform meshes, packed as the texels that surface/moving_objects.glsl reads. Objects that share a
/// mesh share its rig.
class MeshRigs {
public:
    /// Where a mesh's arrays begin, in texels.
    struct Rig {
        int targets = 0;  ///< For each target and vertex: the offsets of the position and of the normal.
        int targetCount = 0;
        int influences = 0;  ///< For each layer and vertex: a joint and its weight.
        int layerCount = 0;
        /// For each vertex: its triangle, and the start and length of the list of triangles that it may be smoothed
        /// with. It is -1 if the mesh has normals of its own.
        int fans = -1;
        float smoothAbove = 1;  ///< The cosine of the crease angle.
    };

    Rig add(const RestMesh& geometry);

    [[nodiscard]] const std::vector<glm::uvec4>& texels() const { return texels_; }

private:
    [[nodiscard]] int end() const { return static_cast<int>(texels_.size()); }
    void appendFans(const Mesh& mesh, bool smooth);

    std::vector<glm::uvec4> texels_;
    std::map<const RestMesh*, Rig> rigs_;
};

}  // namespace rl
