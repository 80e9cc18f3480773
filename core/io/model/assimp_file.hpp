#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/io/load_record.hpp"

struct aiScene;

namespace rl {

/// Repaired contents, which assimp reads in place of the files of these names.
using Replacements = std::map<std::string, std::string>;

/// assimp's validated reading of a file. Throws InputError.
std::unique_ptr<aiScene> runAssimp(const std::filesystem::path& file, Replacements replacements, LoadRecord& record);

}  // namespace rl
