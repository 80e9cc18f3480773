#pragma once

#include "core/batch/run_report.hpp"
#include "core/job/session.hpp"
#include "core/regression/suite.hpp"

namespace rl {

struct CheckRequest {
    std::filesystem::path suite;
    OptionLayers options;
    std::vector<std::string> filters;  ///< Globs on the cases' names. With none, every case runs.
    Shard shard;
    bool update = false;
    bool prune = false;
    bool timings = false;
    bool work = false;
    RunOutputs outputs;
    std::string command;      ///< The command line as the user typed it.
    std::string baseCommand;  ///< The command without the flags that select cases, update or name outputs.
};

/// The cases that the filters and the shard leave, in order. It needs no device.
std::vector<Case> listCases(const CheckRequest& request, ProtectedInputs& inputs);

/// Renders a suite's cases and judges each against its reference. A case's error fails that case alone.
RunSummary runCheck(const CheckRequest& request, Session& session);

}  // namespace rl
