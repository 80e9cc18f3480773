#include "core/report/figure/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/report/figure/text.hpp"
#include "core/report/ranking.hpp"
#include "core/report/short_names.hpp"
#include "core/report/table.hpp"

namespace rl {
namespace {

constexpr double plotWidth = 560;
constexpr double plotLeft = 62;
constexpr double plotRight = 544;
constexpr double plotTop = 14;
constexpr double plotBottom = 310;
constexpr float plotFontSize = 13;

std::string_view seriesColor(size_t index) {
    constexpr std::array colors{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a7fd6", "#999933"};
    return colors.at(index % colors.size());
}

/// Maps values to the picture, and knows where round ones fall.
struct Axis {
    double low;
    double high;
    bool logarithmic;
    double from;
    double to;

    [[nodiscard]] double operator()(double value) const {
        const double part =
            logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
        return std::lerp(from, to, part);
    }

    [[nodiscard]] std::vector<double> ticks() const {
        const auto decadeOf = [](double value) { return std::pow(10.0, std::floor(std::log10(value))); };
        std::vector<double> values;
        if (logarithmic && high > 6 * low) {
            for (int i = 0; decadeOf(low) * std::pow(10.0, i) <= high; ++i) {
                for (const double digit : {1, 2, 5}) values.push_back(digit * decadeOf(low) * std::pow(10.0, i));
            }
        } else {
            const double rough = (high - low) / 7;
            const double digit = rough / decadeOf(rough);
            const double step = decadeOf(rough) * (digit > 5 ? 10 : digit > 2 ? 5 : 2);
            for (int i = 0; i <= 8; ++i) values.push_back(step * (std::floor(low / step) + i));
        }
        std::erase_if(values, [&](double value) { return value < low || value > high; });
        return values;
    }
};

std::pair<Axis, Axis> fitAxes(const Plot& plot) {
    double left = infinity;
    double right = 1e-6;
    double top = 1e-6;
    for (const PlotSeries& series : plot.series) {
        for (const PlotPoint& point : series.points) {
            const Interval reach = point.xInterval.value_or(Interval{point.x, point.x});
            left = std::min(left, reach.low);
            right = std::max(right, reach.high);
            top = std::max(top, point.y);
        }
    }
    left = std::min(left, right);
    if (!plot.xTicks.empty() && !plot.logX) {
        const auto [first, last] = std::ranges::minmax(plot.xTicks | std::views::keys);
        left = first - 0.08 * (last - first);
        right = last + 0.08 * (last - first);
    }
    const Axis x = plot.logX ? Axis{std::max(left, 1e-6) / 1.25, right * 1.25, true, plotLeft, plotRight}
                             : Axis{left, right > left ? right : left + 1, false, plotLeft, plotRight};
    return {x, {0, 1.1 * top, false, plotBottom, plotTop}};
}

std::string svgText(double x, double y, std::string_view text, std::string_view attributes = {}) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escapeXml(text));
}

std::string svgAxes(const Plot& plot, const Axis& x, const Axis& y) {
    std::string grid;
    std::string text;
    auto ticks = plot.xTicks.size() <= 12 ? plot.xTicks : decltype(plot.xTicks)();
    for (const double tick : ticks.empty() ? x.ticks() : std::vector<double>())
        ticks.emplace_back(tick, fmt::format("{:g}", tick));
    for (const auto& [tick, name] : ticks) {
        grid += fmt::format("M{:.1f} {}V{}", x(tick), plotTop, plotBottom);
        text += svgText(x(tick), plotBottom + 18, name, "text-anchor='middle' opacity='.7'");
    }
    for (const double tick : y.ticks()) {
        grid += fmt::format("M{} {:.1f}H{}", plotLeft, y(tick), plotRight);
        text += svgText(plotLeft - 7, y(tick) + 4, fmt::format("{:g}", tick), "text-anchor='end' opacity='.7'");
    }
    return fmt::format("<path d='{}' stroke='currentColor' opacity='.13'/>\n", grid) + text +
           svgText((plotLeft + plotRight) / 2, plotBottom + 38, plot.xLabel, "text-anchor='middle'") +
           svgText(-(plotTop + plotBottom) / 2, 14, plot.yLabel, "text-anchor='middle' transform='rotate(-90)'");
}

std::string svgSeries(const PlotSeries& series, std::string_view color, const Axis& x, const Axis& y) {
    std::string marks;
    if (series.style == PlotSeries::Style::linePoints) {
        for (const auto style : {PlotSeries::Style::line, PlotSeries::Style::points})
            marks += svgSeries({"", style, series.points}, color, x, y);
        return marks;
    }
    for (const PlotPoint& point : series.points) {
        if (series.style == PlotSeries::Style::points) {
            if (const auto& reach = point.xInterval) {
                marks += fmt::format("<path d='M{:.1f} {:.1f}H{:.1f}' stroke='{}' stroke-width='2' opacity='.5'/>\n",
                                     x(reach->low), y(point.y), x(reach->high), color);
            }
            marks +=
                fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='5' fill='{}'{}><title>{}</title></circle>\n",
                            x(point.x), y(point.y), color,
                            point.entry ? fmt::format(" data-entry='{}'", *point.entry) : "", escapeXml(point.label));
        } else if (series.style == PlotSeries::Style::front && !marks.empty()) {
            marks += fmt::format("H{:.1f}V{:.1f}", x(point.x), y(point.y));
        } else {
            marks += fmt::format("{}{:.1f} {:.1f}", marks.empty() ? 'M' : 'L', x(point.x), y(point.y));
        }
    }
    if (series.style == PlotSeries::Style::points) return marks;
    return fmt::format(
        "<path d='{}' fill='none' stroke='{}' {}/>\n", marks, color,
        series.style == PlotSeries::Style::front ? "stroke-dasharray='5 4' opacity='.6'" : "stroke-width='2'");
}

double plotTextWidth(std::string_view text) { return textWidth(text, {plotFontSize}); }

/// A line of text's room, or a point's.
struct LabelSpan {
    double left, right, middle;

    [[nodiscard]] bool overlaps(const LabelSpan& other) const {
        return left < other.right && other.left < right && std::abs(middle - other.middle) < plotFontSize + 1;
    }
    [[nodiscard]] glm::dvec2 nearestTo(glm::dvec2 point) const {
        return {std::clamp(point.x, left, right), std::clamp(point.y, middle - 6, middle + 6)};
    }
};

/// The place nearest to the point that covers the fewest other points and labels.
LabelSpan placeLabel(glm::dvec2 point, double width, const std::vector<LabelSpan>& taken) {
    constexpr int step = 4;
    LabelSpan best{};
    double leastCost = infinity;
    for (int top = 0; top + plotTop + 8 < plotBottom; top += step) {
        for (int left = 0; left == 0 || plotLeft + left + width + 4 < plotWidth; left += step) {
            const LabelSpan span{plotLeft + left + 2, plotLeft + left + 2 + width, plotTop + top};
            double cost = distance(span.nearestTo(point), point) + 0.3 * std::abs(span.middle - point.y) +
                          (span.left < point.x ? 1 : 0);
            for (auto other = taken.begin(); other != taken.end() && cost < leastCost; ++other)
                cost += span.overlaps(*other) ? 1000 : 0;
            if (cost < leastCost) std::tie(best, leastCost) = std::pair(span, cost);
        }
    }
    return best;
}

/// A label that has to stand away from its point gets a line to it.
std::string svgLabels(const Plot& plot, const Axis& x, const Axis& y) {
    std::vector<LabelSpan> taken;
    std::vector<const PlotPoint*> points;
    for (const PlotSeries& series : plot.series) {
        if (series.style != PlotSeries::Style::points) continue;
        for (const PlotPoint& point : series.points) {
            const Interval reach = point.xInterval.value_or(Interval{point.x, point.x});
            taken.push_back(
                {std::min(x(point.x) - 8, x(reach.low)), std::max(x(point.x) + 8, x(reach.high)), y(point.y)});
            if (point.printed) points.push_back(&point);
        }
    }
    std::ranges::sort(points, {}, &PlotPoint::y);
    std::string labels;
    for (const PlotPoint* point : points) {
        const TextStyle style = fitted(point->label, {plotFontSize}, plotWidth - plotLeft - 8);
        const glm::dvec2 at(x(point->x), y(point->y));
        const LabelSpan span = taken.emplace_back(placeLabel(at, textWidth(point->label, style) + 4, taken));
        if (const glm::dvec2 end = span.nearestTo(at); distance(end, at) > 13) {
            labels += fmt::format(
                "<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='currentColor' opacity='.4' pointer-events='none'/>\n",
                at.x, at.y, end.x, end.y);
        }
        labels += svgText(span.left + 2, span.middle + 4, point->label, fmt::format("font-size='{:.3g}'", style.size));
    }
    return labels;
}

}  // namespace

std::string Plot::svg() const {
    const auto [x, y] = fitAxes(*this);
    std::string body = svgAxes(*this, x, y);
    glm::dvec2 legend(plotLeft, plotBottom + 62);
    size_t colored = 0;
    for (const PlotSeries& one : series) {
        const bool front = one.style == PlotSeries::Style::front;
        const std::string_view color = front ? "currentColor" : seriesColor(colored++);
        body += svgSeries(one, color, x, y);
        if (one.name.empty()) continue;
        const double width = plotTextWidth(one.name) + 36;
        if (legend.x > plotLeft && legend.x + width > plotWidth) legend = {plotLeft, legend.y + 19};
        body += fmt::format("<path d='M{:.1f} {}h14' stroke='{}' {}/>\n", legend.x, legend.y - 4, color,
                            front ? "stroke-dasharray='5 4'" : "stroke-width='6'");
        body += svgText(legend.x + 20, legend.y, one.name);
        legend.x += width;
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' role='img' aria-label='{} against {}' "
        "font-family='DejaVu Sans, sans-serif' font-size='{}' fill='currentColor'>\n{}{}</svg>\n",
        plotWidth, legend.y + 10, escapeXml(yLabel), escapeXml(xLabel), plotFontSize, body, svgLabels(*this, x, y));
}

Plot tradeOffPlot(std::span<const Result> results, TimeAxis axis, std::string_view group) {
    const bool whole = axis == TimeAxis::frame;
    const auto shown = [&](size_t i) {
        return results[i].group == group && !results[i].frames.empty() && (whole || results[i].reflectionMs());
    };
    std::vector<std::string> names;
    for (const Result& result : results) {
        if (result.group == group) names.push_back(result.name());
    }
    const std::vector<std::string> labels = shortNames(names);
    constexpr size_t mostLabelled = 24;  // Among more, only the front is.
    const std::vector<size_t> front = paretoFront(results);
    const auto pointOf = [&](size_t i) {
        const Result& result = results[i];
        return PlotPoint{whole ? result.frameMs() : result.reflectionMs().value_or(0),
                         result.reflectiveError(),
                         labels[static_cast<size_t>(std::ranges::find(names, result.name()) - names.begin())],
                         names.size() <= mostLabelled || std::ranges::contains(front, i),
                         i,
                         whole ? result.frameInterval() : result.reflectionInterval()};
    };
    Plot plot{whole ? "Frame time (ms)" : "Reflection time (ms)",
              "FLIP on reflective pixels",
              true,
              {{"Pareto front", PlotSeries::Style::front}}};
    if (!group.empty()) plot.xLabel += fmt::format(", {}", group);
    std::vector<PlotPoint> steps;
    for (const size_t i : front) {
        if (shown(i)) steps.push_back(pointOf(i));
    }
    std::ranges::sort(steps, {}, &PlotPoint::x);
    // Ties may lie a little behind one another, and the line only falls.
    for (size_t i = 1; i < steps.size(); ++i) steps[i].y = std::min(steps[i].y, steps[i - 1].y);
    plot.series[0].points = std::move(steps);
    for (size_t i = 0; i < results.size(); ++i) {
        if (!shown(i)) continue;
        const std::string chain = results[i].method.substr(0, results[i].method.find(':'));
        auto series = std::ranges::find(plot.series, chain, &PlotSeries::name);
        if (series == plot.series.end()) series = plot.series.insert(series, {chain});
        series->points.push_back(pointOf(i));
    }
    return plot;
}

TimeAxis clearestTimeAxis(std::span<const Result> results) {
    const bool alike = std::ranges::all_of(results, [&](const Result& result) {
        if (result.frames.empty()) return true;
        return result.reflectionMs() > 0.0 && result.sharedSettings == results.front().sharedSettings;
    });
    return alike ? TimeAxis::reflections : TimeAxis::frame;
}

}  // namespace rl
