#pragma once

#include "core/io/gltf/document.hpp"

namespace rl::gltf {

/// The default scene's nodes, meshes and skins as a binary glTF file that assimp reads correctly: no extensions, and
/// dense float attributes. Nodes and materials are named by their index in the document.
std::string plainCopy(Document& document, LoadRecord& record);

}  // namespace rl::gltf
