#pragma once

#include "core/io/model/assimp_graph.hpp"
#include "core/io/model/obj_repair.hpp"

namespace rl {

struct MaterialSource {
    const aiScene& scene;
    std::filesystem::path folder;
    std::string format;
    bool fromBlender;
    const MtlMaps& maps;
};

/// Fills in the graph's materials, turning Phong and its relatives into metallic-roughness.
void convertMaterials(const MaterialSource& source, AssimpGraph& converted, LoadRecord& record);

}  // namespace rl
