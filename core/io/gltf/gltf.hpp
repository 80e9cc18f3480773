#pragma once

#include "core/io/model/model.hpp"

/// The repair step around assimp's glTF 2 importer. assimp gets a plain copy of the nodes, meshes and skins.
/// Materials, cameras, lights, instances and animations, which it alters or loses, are read from the document.
namespace rl::gltf {

/// Nothing for a glTF 1 file, which assimp reads unaided. Throws InputError.
/// `folder` holds the files that it refers to.
std::optional<Model> read(std::string bytes, const std::filesystem::path& folder, LoadRecord& record,
                          const std::string& variant = {});

}  // namespace rl::gltf
