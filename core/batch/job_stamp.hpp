#pragma once

#include <filesystem>
#include <optional>

#include "core/batch/input_hashes.hpp"
#include "core/report/result.hpp"

/// A stamp records how an output was made, so that `--resume` can skip its job. Each output has its own, in
/// .reflectlab/NAME.json beside it, so that shards never write the same file.
namespace rl {

struct JobStamp {
    std::string job;  ///< From `jobKey`.
    InputHashes inputs;
    PassTimes passes;
    std::string timedOn;  ///< The device and driver on which the passes were timed.
    FrameWork work;
};

/// A hash of the scene's name, the method, the options and the renderer's identity.
std::string jobKey(const RenderJob& job);

/// Call it once `output` is written, since the stamp holds its hash. A stamp that cannot be written is only a warning.
void writeStamp(const std::filesystem::path& output, const JobStamp& stamp, const ProtectedInputs& inputs);

/// Returns nothing if there is no readable stamp, or if the output has changed since it was stamped.
std::optional<JobStamp> readStamp(const std::filesystem::path& output);

}  // namespace rl
