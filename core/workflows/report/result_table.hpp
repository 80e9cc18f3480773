#pragma once

#include <span>

#include "core/workflows/report/table.hpp"
#include "core/workflows/result.hpp"

namespace rl {

std::string errorText(double flip);

/// Each result's time and errors, and whether it is on the Pareto front.
Table resultTable(std::span<const Result> results);

}  // namespace rl
