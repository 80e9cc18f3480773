#pragma once

#include "core/report/report.hpp"
#include "core/report/table.hpp"

namespace rl {

/// One row's means over the groups of a study, in which every group weighs alike.
struct RowMeans {
    std::string name;
    std::vector<const Result*> results;
    Score error;
    std::optional<double> frameMs;  ///< Each is empty unless all the results have one.
    std::optional<double> reflectionMs;
};

/// In the order of the first group's rows. It points into `results`.
std::vector<RowMeans> meansOverGroups(std::span<const Result> results);

/// A row for each, with its error on reflective pixels in each group, and then the means.
Table meansTable(std::span<const RowMeans> rows);

Json toJson(std::span<const RowMeans> rows);

}  // namespace rl
