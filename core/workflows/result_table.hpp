#pragma once

#include <filesystem>
#include <span>

#include "core/workflows/render_job.hpp"
#include "core/workflows/report.hpp"
#include "core/workflows/table.hpp"
#include "core/workflows/viewer.hpp"

/// What the commands that score methods print and write alike.
namespace rl {

std::string errorText(double flip);

/// Each result's time and errors, and whether it is on the Pareto front.
Table resultTable(std::span<const Result> results);

/// table.csv, table.md and table.tex
void writeTables(const std::filesystem::path& folder, const Table& table);

/// Makes the folder, and throws what writing these files, the tables, the report or the page would.
void prepareFolder(const std::filesystem::path& folder, std::vector<std::string> files);

/// A page with the run's facts, and an entry, as yet without pictures, for each result and its row of the table.
ViewerPage resultPage(const RunInfo& run, std::span<const Result> results, const Table& table);

/// A different file stem for each job's method.
std::vector<std::string> methodStems(std::span<const RenderJob> jobs);

}  // namespace rl
