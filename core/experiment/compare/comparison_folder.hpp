#pragma once

#include "core/experiment/compare/comparison.hpp"
#include "core/report/figure/figure.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/report.hpp"
#include "core/report/table.hpp"

namespace rl {

struct FigureOptions {
    enum class Layout { grid, wipe };

    Layout layout = Layout::grid;
    FigureStyle style;
    int chosenInsets = 2;               ///< Where the style has none.
    std::map<std::string, Plot> plots;  ///< Further ones, by what their files are named for.
};

/// The files of `compare` and `sweep`.
class ComparisonFolder {
public:
    /// Throws now what writing the files would throw later. There is a stem for each result.
    ComparisonFolder(std::filesystem::path folder, std::vector<std::string> stems, const ProtectedInputs& inputs);

    /// `table` has a row for each result. Returns the report.
    Json write(const RunInfo& run, const Comparison& comparison, const Table& table, const FigureOptions& figure) const;

private:
    std::filesystem::path folder_;
    std::vector<std::string> files_;
    const ProtectedInputs* inputs_;
};

/// A line on the first reference's rays and noise.
std::string referenceSummary(const Comparison& comparison);

/// Warns of a busy machine, and of any reference that has not converged.
void warnOfDoubtfulScores(const Comparison& comparison);

}  // namespace rl
