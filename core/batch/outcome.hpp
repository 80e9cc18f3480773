#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/image/difference.hpp"
#include "core/report/result.hpp"

namespace rl {

/// A pass's time beside its baseline. A pass that the baseline lacks has a baseline of 0.
struct PassChange {
    std::string name;
    double baselineMs = 0;
    double ms = 0;
    bool slower = false;
};

/// The result of one case of a suite, or one job of a batch.
struct Outcome {
    size_t index = 0;  ///< Its place in the whole run, across shards.
    std::string name;
    std::string status;  ///< "passed", "updated", "removed", "rendered", "skipped" or "failed".
    ExitCode code = ExitCode::success;
    std::vector<std::string> problems;
    double seconds = 0;
    Result result;

    std::optional<Difference> difference;  ///< Its error map is dropped, to save memory.
    std::vector<PassChange> timings;
    std::map<std::string, std::string> files;     ///< "expected" and "errors", within the output folder.
    std::map<std::string, std::string> commands;  ///< "rerun" and "accept".

    void fail(ExitCode cause, std::string problem) {
        status = "failed";
        code = std::max(code, cause);
        problems.push_back(std::move(problem));
    }
};

}  // namespace rl
