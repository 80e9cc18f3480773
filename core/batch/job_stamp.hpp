#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "core/job/render_job.hpp"
#include "core/report/result.hpp"

/// What lets a batch resume. Each output has a stamp, .reflectlab/NAME.json beside it, so shards share no file.
namespace rl {

/// Hashes of contents, by file. A file that cannot be read has an empty one.
using FileHashes = std::map<std::string, std::string>;

struct JobStamp {
    std::string job;  ///< From `jobKey`.
    FileHashes inputs;
    PassTimes passes;
};

/// A hash of the scene's name, the method, the options and the renderer's identity.
std::string jobKey(const RenderJob& job);

/// Reads each input once, however many jobs share it.
class InputHasher {
public:
    /// The scene's files, and those that the job's options name.
    FileHashes ofJob(const RenderJob& job, std::vector<std::filesystem::path> sceneInputs);
    bool unchanged(const FileHashes& earlier);

private:
    const std::string& hashOf(const std::string& file);

    FileHashes known_;
};

/// Call it once `output` is written, since the stamp holds its hash. A stamp that cannot be written is only a warning.
void writeStamp(const std::filesystem::path& output, const JobStamp& stamp);

/// None unless the output is as it was when it was stamped.
std::optional<JobStamp> readStamp(const std::filesystem::path& output);

}  // namespace rl
