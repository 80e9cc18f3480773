#pragma once

#include <filesystem>
#include <span>

#include "core/report/report.hpp"
#include "core/report/table.hpp"
#include "core/report/viewer/viewer.hpp"

/// The folder that each command that scores methods writes.
namespace rl {

/// What every such folder has: the page, its first plot, the tables, the trace and, last, the report. A
/// study's `summary` is the table in Markdown and LaTeX.
void writeResultFiles(const std::filesystem::path& folder, const ViewerPage& page, const Table& table,
                      std::span<const Result> results, const Json& report, const ProtectedInputs& inputs,
                      const std::optional<Table>& summary = {});

/// Makes the folder, and throws what writing these files or those above would.
void prepareFolder(const std::filesystem::path& folder, std::vector<std::string> files, const ProtectedInputs& inputs);

/// A page with the run's facts, and an entry, as yet without pictures, for each result and its row of the table.
ViewerPage resultPage(const RunInfo& run, std::span<const Result> results, const Table& table);

}  // namespace rl
