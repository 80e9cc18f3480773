#pragma once

#include "core/experiment/compare/comparison.hpp"
#include "core/report/figure/figure.hpp"
#include "core/report/report.hpp"
#include "core/report/table.hpp"

namespace rl {

struct FigureOptions {
    enum class Layout { grid, wipe };

    Layout layout = Layout::grid;
    FigureStyle style;
    int chosenInsets = 2;             ///< Where the style has none.
    std::vector<std::string> labels;  ///< In place of the first methods' names.
};

/// The files of `compare` and `sweep`.
class ComparisonFolder {
public:
    /// Throws now what writing the files would throw later.
    ComparisonFolder(std::filesystem::path folder, std::span<const RenderJob> jobs, const ProtectedInputs& inputs);

    /// `table` has a row for each result.
    void write(const RunInfo& run, const Comparison& comparison, const Table& table, const FigureOptions& figure) const;

private:
    std::filesystem::path folder_;
    std::vector<std::string> files_;
    const ProtectedInputs* inputs_;
};

/// A line on the first reference's rays and noise.
std::string referenceSummary(const Comparison& comparison);

/// Prints the table and the summary, and warns of any reference that has not converged.
void printComparison(const Comparison& comparison, const Table& table);

}  // namespace rl
