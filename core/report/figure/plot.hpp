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
    std::string label;  ///< A tooltip, and with `printed` also near the point.
    bool printed = true;
    std::optional<size_t> entry;        ///< The viewer's entry that a click on it chooses.
    std::optional<Interval> xInterval;  ///< Drawn as a bar through the point.
};

struct PlotSeries {
    enum class Style { points, line, linePoints, front };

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
    std::vector<std::pair<double, std::string>> xTicks;  ///< In place of round numbers.

    /// A file of its own, or part of a page, whose text colour it then takes.
    [[nodiscard]] std::string svg() const;
};

enum class TimeAxis { frame, reflections };

/// Time, with its interval, against error on reflective pixels, and the Pareto front. Each chain has its colour.
/// It shows the results of one group.
Plot tradeOffPlot(std::span<const Result> results, TimeAxis axis = TimeAxis::frame, std::string_view group = {});

/// The reflections' time if all the results have one, and nothing else differs between their frames.
TimeAxis clearestTimeAxis(std::span<const Result> results);

}  // namespace rl
