#pragma once

#include <span>

#include "core/report/result.hpp"
#include "core/report/table.hpp"

namespace rl {

std::string errorText(double flip);

/// The columns "method", then the frame time and the reflections' time, each with the reach of its interval.
/// `labels` stand in place of the first methods' names.
Table timeTable(std::span<const Result> results, std::span<const std::string> labels = {});

/// Those, each result's errors, its place on the Pareto front, and its group if there are several.
Table resultTable(std::span<const Result> results, std::span<const std::string> labels = {});

/// A table for each group, in the order that they first appear. A table without groups is returned whole.
std::vector<Table> tablesByGroup(const Table& table);

}  // namespace rl
