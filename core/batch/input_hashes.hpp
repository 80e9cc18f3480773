#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/io/load_record.hpp"
#include "core/job/render_job.hpp"
#include "core/report/report.hpp"

/// Records what a run read, so that `--resume` and `merge` can tell whether its results still hold.
namespace rl {

/// A file, or a search for one. A search is an input of its own, because a new file can change what it finds.
struct RunInput {
    std::filesystem::path path;  ///< The file, or the folder where the search starts.
    std::string searchedName;    ///< The name as a model gives it. It is empty for a file.

    [[nodiscard]] std::filesystem::path name() const { return searchedName.empty() ? path : path / searchedName; }
    auto operator<=>(const RunInput&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

/// The hash is empty for a file that cannot be read, and for a search that finds nothing.
using InputHashes = std::map<RunInput, std::string>;

/// Paths are stored relative to `folder`, which may lie elsewhere when they are read back.
Json toJson(const InputHashes& hashes, const std::filesystem::path& folder);
InputHashes inputHashesFromJson(const Json& json, const std::filesystem::path& folder);

/// The hash of a regular file's contents. It is empty for anything else, since a pipe cannot be read twice.
std::string fileHash(const std::filesystem::path& file);

/// Hashes each input once, however many jobs share it.
class InputHasher {
public:
    const std::string& hashOf(const RunInput& input);

    /// What loading the job's scene read and searched for, and the files that the job's options name.
    InputHashes ofJob(const RenderJob& job, const LoadRecord& scene);

    /// Hashes the scene and the options' files without loading anything, as a shard does for other shards' jobs.
    void addNamedFiles(const SceneRequest& request);

    /// Every input that has been hashed.
    [[nodiscard]] const InputHashes& all() const { return known_; }

private:
    InputHashes known_;
};

}  // namespace rl
