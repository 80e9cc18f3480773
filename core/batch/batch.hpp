#pragma once

#include "core/batch/job_list.hpp"
#include "core/batch/run_report.hpp"
#include "core/job/session.hpp"

namespace rl {

struct BatchRequest {
    std::vector<BatchJob> jobs;
    std::filesystem::path list;  ///< The file that the jobs came from. It is empty for standard input.
    Shard shard;
    bool resume = false;
    RunOutputs outputs;
    std::string command;
};

/// Renders this shard's jobs. A job that fails does not stop the rest.
RunSummary runBatch(const BatchRequest& request, Session& session);

}  // namespace rl
