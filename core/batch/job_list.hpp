#pragma once

#include <istream>

#include "core/io/protected_inputs.hpp"
#include "core/options/scene_request.hpp"

/// The jobs of a batch, in the formats of docs/batch.md.
namespace rl {

struct BatchJob {
    std::string name;  ///< The output as the list spells it. For an unreadable job, it is the job's line.
    std::filesystem::path output;
    SceneRequest request;
    std::string error;  ///< Why the job cannot be read. The other jobs still run.
};

struct JobListContext {
    OptionLayers commandLine;
    std::filesystem::path outputFolder;  ///< If given, outputs are taken from it, and must stay within it.
};

/// Throws InputError for a fault outside the [[job]] tables.
std::vector<BatchJob> readJobFile(const std::filesystem::path& file, const JobListContext& context,
                                  ProtectedInputs& inputs);

/// One JSON object a line, with the keys of a [[job]]. Paths are taken from the folder of `name`.
std::vector<BatchJob> readJobLines(std::istream& lines, const std::filesystem::path& name,
                                   const JobListContext& context, ProtectedInputs& inputs);

}  // namespace rl
