#pragma once

#include <filesystem>

#include "core/render/bake_store.hpp"

namespace rl {

/// Keeps each image as FOLDER/NAME.exr. A damaged file counts as absent, and one that cannot be written is only a
/// warning. An empty path gives an empty store.
BakeStore bakeFolder(const std::filesystem::path& folder);

}  // namespace rl
