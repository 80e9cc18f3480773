#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Valid text files that assimp refuses, rewritten so that it reads them.
namespace rl {

/// Throws InputError for UTF-16, which assimp cannot read.
std::string readPlainText(const std::filesystem::path& file);

/// Drops the blanks between a tag and a number, which assimp does not skip in colours and single values.
std::string repairCollada(std::string_view text);

/// Drops the solids without a facet from an ASCII STL file. Throws InputError if that leaves none.
std::string repairStl(std::string_view text);

}  // namespace rl
