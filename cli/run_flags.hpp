#pragma once

#include <fmt/format.h>

#include "cli/command_line.hpp"
#include "core/batch/run_report.hpp"

/// What check, batch and merge share.
namespace rl::cli {

inline void addShardFlag(CommandLine& line, Shard& shard) {
    line.once({"--shard", "I/N", "Do the Ith of N parts, from 1; `reflectlab merge` joins their reports"},
              [&shard](const std::string& text) { shard = Shard::parse(text); });
}

inline void addJunitFlag(CommandLine& line, RunOutputs& outputs) {
    line.text({"--junit", "FILE", "Write JUnit XML"}, outputs.junit);
}

inline ExitCode conclude(const RunSummary& summary) {
    fmt::print("{}", summary.text);
    return summary.code;
}

}  // namespace rl::cli
