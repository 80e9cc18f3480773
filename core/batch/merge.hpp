#pragma once

#include "core/batch/run_report.hpp"

namespace rl {

/// Joins the reports of a run's shards, given as files or as folders that hold report.json, and copies a check's
/// pictures. Throws InputError if a shard is missing, given twice, from another run, or if its inputs have changed
/// since.
RunSummary mergeShards(const std::vector<std::filesystem::path>& shards, const std::string& command,
                       const RunOutputs& outputs);

}  // namespace rl
