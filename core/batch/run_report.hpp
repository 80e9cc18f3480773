#pragma once

#include "core/batch/outcome.hpp"
#include "core/batch/shard.hpp"
#include "core/report/report.hpp"

/// The report of `check` or `batch`. Every other output is drawn from it, so `merge` has only to join reports.
namespace rl {

struct RunHeader {
    std::string kind;  ///< "check" or "batch"
    std::string command;
    DeviceInfo device;
    Shard shard;
    std::string plan;  ///< A fingerprint of the work of all the shards.
};

/// Each may be empty.
struct RunOutputs {
    std::filesystem::path folder;  ///< For report.json, junit.xml, summary.md and, of a check, index.html.
    std::filesystem::path report;
    std::filesystem::path junit;
};

struct RunSummary {
    ExitCode code = ExitCode::success;  ///< The highest of the outcomes'.
    std::string text;                   ///< For a terminal.
};

/// Throws, before any work, what writing would.
void prepareRunOutputs(const RunOutputs& outputs);

RunSummary publishRun(const RunHeader& header, const std::vector<Outcome>& outcomes, const RunOutputs& outputs);
RunSummary publishRun(const Json& report, const RunOutputs& outputs);

}  // namespace rl
