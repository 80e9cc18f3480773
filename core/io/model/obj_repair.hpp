#pragma once

#include <string_view>

#include "core/base/math.hpp"
#include "core/io/model/assimp_file.hpp"

namespace rl {

/// A texture statement of an MTL file, with the options that assimp discards.
struct MtlMap {
    std::filesystem::path folder;  ///< Of the MTL file.
    std::string file;
    vec2 scale{1};
    vec2 offset{0};
    float bumpScale = 1;
    bool clamp = false;
};

/// By the stand-in name that assimp reports as the texture's path.
using MtlMaps = std::map<std::string, MtlMap>;

struct RepairedObj {
    Replacements files;
    MtlMaps maps;
};

/// Rewrites an OBJ file and its material libraries in the subset that assimp reads correctly.
RepairedObj repairObj(const std::filesystem::path& file, LoadRecord& record);

}  // namespace rl
