#pragma once

#include <filesystem>

#include "core/io/load_record.hpp"
#include "core/scene/scene_graph.hpp"

namespace rl {

struct Clip {
    std::string name;
    std::vector<Channel> channels;
};

/// A model as its file has it.
struct Model {
    SceneGraph graph;  ///< With no channels yet.
    std::vector<Clip> clips;
    std::string format;
    mat3 toYUp{1};                       ///< The turn that the file or its format asks for.
    std::optional<float> metresPerUnit;  ///< Unset if the format has no units.
};

/// The values of the options of the same names.
struct ModelOptions {
    std::string animation;
    std::string upAxis = "auto";
    bool mayBeStill = false;  ///< A model with no clips at all ignores `animation`.
};

/// Reads any format that assimp does, with +Y up, in metres where the format has units. Throws InputError.
SceneGraph importModel(const std::filesystem::path& file, const ModelOptions& options, LoadRecord& record);

/// The index of the name that `wanted` spells, in any letter case, or else numbers from 0. Throws InputError.
size_t findByNameOrNumber(std::string_view kind, const std::string& wanted, const std::vector<std::string>& names);

}  // namespace rl
