#pragma once

#include "core/experiment/motion/motion.hpp"
#include "core/report/report.hpp"
#include "core/report/table.hpp"

namespace rl {

/// A row for each method, with its flicker and popping where there is a reference.
Table motionTable(const Motion& motion);

/// A line on what the reference's own noise scores. Empty without one.
std::string motionSummary(const Motion& motion);

/// The GIFs, tables, plot, page and report, beside the frames.
void writeMotionFolder(const std::filesystem::path& folder, const RunInfo& run, const Motion& motion,
                       const MotionOptions& options, const ProtectedInputs& inputs);

/// The levels of adaptive quality in a report of `motion`, by method and frame. Throws InputError.
std::map<std::string, std::map<int, int>> readLevels(const std::filesystem::path& report);

}  // namespace rl
