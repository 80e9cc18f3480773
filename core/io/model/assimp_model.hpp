#pragma once

#include "core/io/model/model.hpp"

namespace rl {

/// Reads any format but glTF 2, with its materials, cameras, lights and animations as assimp reports them.
Model readWithAssimp(const std::filesystem::path& file, LoadRecord& record);

}  // namespace rl
