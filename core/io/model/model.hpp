#pragma once

#include <filesystem>

#include "core/io/load_record.hpp"
#include "core/scene/scene_graph.hpp"

namespace rl {

struct Clip {
    std::string name;
    std::vector<Channel> channels;
};

/// A model in its file's own units and axes.
struct Model {
    SceneGraph graph;  ///< It has no channels until clips are chosen.
    std::vector<Clip> clips;
    std::vector<std::string> variants;  ///< The names of its sets of materials.
    std::string format;
    mat3 toYUp{1};                       ///< The rotation that the file or its format asks for.
    std::optional<float> metresPerUnit;  ///< Unset if the format has no units.
};

/// The values of the options of the same names.
struct ModelOptions {
    std::string animation;
    std::string upAxis = "auto";
    std::string variant;
    bool clipsOptional = false;     ///< If set, a model that has no clips ignores `animation`.
    bool variantsOptional = false;  ///< The same for `variant`.
};

/// Reads any format that assimp does, with +Y up, in metres where the format has units. Throws InputError.
SceneGraph importModel(const std::filesystem::path& file, const ModelOptions& options, LoadRecord& record);

/// The index of the name that `wanted` spells, in any letter case. It may also be an index itself. Throws InputError.
size_t findByNameOrNumber(std::string_view kind, const std::string& wanted, const std::vector<std::string>& names);

}  // namespace rl
