#pragma once

#include "core/base/error.hpp"
#include "core/regression/verdict.hpp"

namespace rl {

struct DiffRequest {
    std::filesystem::path reference;  ///< A file or a folder, as `test` is.
    std::filesystem::path test;
    std::filesystem::path mask;
    std::filesystem::path heatMap;  ///< It is a folder when folders are compared, and may be empty.
    Tolerance tolerance = exactTolerance();
};

struct DiffedPair {
    std::string name;  ///< The path within the two folders; empty for two files.
    Verdict verdict;   ///< Its error map is dropped, to save memory.
    ExitCode code = ExitCode::success;
};

struct DiffResult {
    bool folders = false;
    std::vector<DiffedPair> pairs;  ///< At least one, in order of name.

    [[nodiscard]] ExitCode code() const;
};

/// Compares two files, or the images of one name at any depth in two folders. There, an unreadable image is that
/// pair's problem and does not stop the rest.
DiffResult runDiff(const DiffRequest& request);

std::string diffText(const DiffResult& result);
std::string diffJson(const DiffResult& result);

}  // namespace rl
