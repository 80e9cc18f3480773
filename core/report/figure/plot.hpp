#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/report/result.hpp"

namespace rl {

struct PlotPoint {
    double x = 0;
    double y = 0;
    std::string label;  ///< A tooltip, and with `printed` also beside the point, if there is room.
    bool printed = true;
    std::optional<size_t> entry;  ///< The viewer's entry that a click on it chooses.
};

struct PlotSeries {
    enum class Style { points, line, front };

    std::string name;  ///< For the legend. May be empty.
    Style style = Style::points;
    std::vector<PlotPoint> points;
};

/// The y axis starts at 0.
struct Plot {
    std::string xLabel;
    std::string yLabel;
    bool logX = false;
    std::vector<PlotSeries> series;

    /// A file of its own, or part of a page, whose text colour it then takes.
    [[nodiscard]] std::string svg() const;
};

/// Frame time against error on reflective pixels, with the Pareto front. Each chain has its colour.
Plot tradeOffPlot(std::span<const Result> results);

}  // namespace rl
