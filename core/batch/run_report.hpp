#pragma once

#include "core/batch/input_hashes.hpp"
#include "core/batch/outcome.hpp"
#include "core/batch/shard.hpp"
#include "core/report/report.hpp"

/// The report of `check` or `batch`. Every other output is derived from it, so `merge` only has to join reports.
namespace rl {

struct RunHeader {
    std::string kind;  ///< "check" or "batch"
    std::string command;
    DeviceInfo device;
    Shard shard;
    std::string plan;            ///< A hash of the jobs and options of all the shards.
    std::filesystem::path list;  ///< The suite or the job list.
    InputHashes inputs;
};

/// An empty path is an output that was not asked for.
struct RunOutputs {
    std::filesystem::path folder;  ///< For report.json, junit.xml, summary.md and, of a check, index.html.
    std::filesystem::path report;
    std::filesystem::path junit;

    /// Whether a JSON report is written, which holds frame times and can be merged.
    [[nodiscard]] bool reportsTimes() const { return !folder.empty() || !report.empty(); }
};

struct RunSummary {
    ExitCode code = ExitCode::success;  ///< The highest of the outcomes'.
    std::string text;                   ///< What to print on standard output.
};

/// Throws what writing the outputs would, before any work is done. It also deletes the reports that an earlier run
/// left in their place, so that a run that is killed leaves no verdict behind.
void prepareRunOutputs(const RunOutputs& outputs, const ProtectedInputs& inputs);

RunSummary publishRun(const RunHeader& header, const std::vector<Outcome>& outcomes, const RunOutputs& outputs,
                      const ProtectedInputs& inputs);
RunSummary publishRun(const Json& report, const RunOutputs& outputs, const ProtectedInputs& inputs);

}  // namespace rl
