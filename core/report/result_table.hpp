#pragma once

#include <span>

#include "core/report/result.hpp"
#include "core/report/table.hpp"

namespace rl {

std::string errorText(double flip);

/// Each result's time and errors, and whether it is on the Pareto front.
Table resultTable(std::span<const Result> results);

}  // namespace rl
