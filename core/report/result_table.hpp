#pragma once

#include <span>

#include "core/report/result.hpp"
#include "core/report/table.hpp"

namespace rl {

std::string errorText(double flip);
std::string relativeMseText(double error);

/// The columns "method", then the frame time and the reflections' time, each with the reach of its interval.
Table timeTable(std::span<const Result> results);

/// Those, each result's errors, its place on the Pareto front, and its group if there are several.
Table resultTable(std::span<const Result> results);

/// Those, with the samples where they differ, and what each row has that engines do not.
Table comparisonTable(std::span<const Result> results);

/// A result's samples, or nothing for another renderer's.
std::string samplesText(const Result& result);
bool samplesDiffer(std::span<const Result> results);

/// A table for each group, in the order that they first appear. A table without groups is returned whole.
std::vector<Table> tablesByGroup(const Table& table);

}  // namespace rl
