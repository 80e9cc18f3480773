#pragma once

#include <map>

#include "core/io/load_record.hpp"
#include "core/scene/scene_graph.hpp"

struct aiScene;

namespace rl {

/// How to interpret the vertex attributes of a file format.
struct VertexRules {
    float creaseAngle = 0;  ///< For normals that the file lacks, in radians.
    bool indexed = false;   ///< Vertices are already shared between faces.
    bool normals = true;    ///< The file's normals can be trusted.
    bool tangents = false;  ///< The file's tangents follow glTF.
    bool colors = true;     ///< Vertex colours are meant to be seen.
    bool srgbColors = false;
};

/// The nodes and meshes of an assimp scene. The materials in use have only their names so far.
struct AssimpGraph {
    SceneGraph graph;
    std::vector<unsigned> materialSources;  ///< The assimp index of each material.
    std::map<std::string, size_t> nodesByName;

    /// Throws InputError if there is none.
    [[nodiscard]] size_t node(const std::string& name) const;
};

AssimpGraph convertGraph(const aiScene& scene, const VertexRules& rules, LoadRecord& record);

}  // namespace rl
