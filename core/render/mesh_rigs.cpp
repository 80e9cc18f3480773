#include "core/render/mesh_rigs.hpp"

#include <bit>

namespace rl {

MeshRigs::Rig MeshRigs::add(const RestMesh& geometry) {
    const auto [entry, isNew] = rigs_.try_emplace(&geometry);
    Rig& rig = entry->second;
    if (!isNew) return rig;

    rig.targets = end();
    rig.targetCount = static_cast<int>(geometry.targets.size());
    for (const MorphTarget& target : geometry.targets) {
        for (size_t vertex = 0; vertex < geometry.mesh.positions.size(); ++vertex) {
            for (const std::vector<vec3>* offsets : {&target.positions, &target.normals})
                texels_.emplace_back(floatBitsToUint(offsets->empty() ? vec3(0) : (*offsets)[vertex]), 0);
        }
    }
    rig.influences = end();
    rig.layerCount = static_cast<int>(geometry.influences.size());
    for (const auto& layer : geometry.influences) {
        for (const auto [joint, weight] : layer) texels_.emplace_back(joint, std::bit_cast<unsigned>(weight), 0, 0);
    }
    if (const auto crease = geometry.derivedNormalsCrease) {
        rig.fans = end();
        rig.smoothAbove = std::cos(*crease);
        appendFans(geometry.mesh, *crease > 0);
    }
    return rig;
}

void MeshRigs::appendFans(const Mesh& mesh, bool smooth) {
    const size_t firstVertex = texels_.size();
    const size_t firstList = firstVertex + mesh.positions.size();
    texels_.resize(firstList, glm::uvec4(0));
    const Fans fans = fansOf(mesh.positions, mesh.triangles);
    for (size_t fan = 0; fan + 1 < fans.starts.size(); ++fan) {
        const unsigned start = fans.starts[fan];
        const unsigned size = fans.starts[fan + 1] - start;
        for (const unsigned corner : std::span(fans.corners).subspan(start, size)) {
            const unsigned vertex = mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
            texels_[firstVertex + vertex] = {corner / 3, firstList + start,
                                             smooth && size <= Fans::largestSmoothed ? size : 0, 0};
            if (smooth) texels_.emplace_back(corner / 3, 0, 0, 0);
        }
    }
}

}  // namespace rl
