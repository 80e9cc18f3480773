#pragma once

#include <filesystem>
#include <span>

#include "core/workflows/render_job.hpp"
#include "core/workflows/report/report.hpp"
#include "core/workflows/report/table.hpp"
#include "core/workflows/viewer/viewer.hpp"

/// The folder that each command that scores methods writes.
namespace rl {

/// What every such folder has: the page, its first plot, the tables, the trace and, last, the report.
void writeResultFiles(const std::filesystem::path& folder, const ViewerPage& page, const Table& table,
                      std::span<const Result> results, const Json& report);

/// Makes the folder, and throws what writing these files or those above would.
void prepareFolder(const std::filesystem::path& folder, std::vector<std::string> files);

/// A page with the run's facts, and an entry, as yet without pictures, for each result and its row of the table.
ViewerPage resultPage(const RunInfo& run, std::span<const Result> results, const Table& table);

/// A different file stem for each job's method.
std::vector<std::string> methodStems(std::span<const RenderJob> jobs);

}  // namespace rl
