#pragma once

#include "core/io/gltf/document.hpp"
#include "core/scene/scene.hpp"

namespace rl::gltf {

/// Replaces each material of the plain copy, which is named by its index, with the document's.
void readMaterials(Document& document, std::vector<Material>& materials, LoadRecord& record);

}  // namespace rl::gltf
