#pragma once

#include <filesystem>

#include "core/io/protected_inputs.hpp"
#include "core/render/bake_store.hpp"

namespace rl {

/// Keeps each image as FOLDER/NAME.exr. A damaged file counts as absent, and one that cannot be written is only a
/// warning. An empty path gives an empty store. `inputs` must outlive the store.
BakeStore bakeFolder(const std::filesystem::path& folder, const ProtectedInputs& inputs);

}  // namespace rl
