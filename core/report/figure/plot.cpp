#include "core/report/figure/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/report/figure/canvas.hpp"
#include "core/report/ranking.hpp"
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
    const Axis x = plot.logX ? Axis{std::max(left, 1e-6) / 1.25, right * 1.25, true, plotLeft, plotRight}
                             : Axis{left, std::max(right, left + 1), false, plotLeft, plotRight};
    return {x, {0, 1.1 * top, false, plotBottom, plotTop}};
}

std::string svgText(double x, double y, std::string_view text, std::string_view attributes = {}) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escapeXml(text));
}

std::string svgAxes(const Plot& plot, const Axis& x, const Axis& y) {
    std::string grid;
    std::string text;
    for (const double tick : x.ticks()) {
        grid += fmt::format("M{:.1f} {}V{}", x(tick), plotTop, plotBottom);
        text += svgText(x(tick), plotBottom + 18, fmt::format("{:g}", tick), "text-anchor='middle' opacity='.7'");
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

/// Puts each label at the first side of its point where it covers no other point or label, if there is one.
std::string svgLabels(const Plot& plot, const Axis& x, const Axis& y) {
    struct Span {
        double left, right, middle;
    };
    std::vector<Span> taken;
    std::vector<const PlotPoint*> points;
    for (const PlotSeries& series : plot.series) {
        if (series.style != PlotSeries::Style::points) continue;
        for (const PlotPoint& point : series.points) {
            taken.push_back({x(point.x) - 5, x(point.x) + 5, y(point.y)});
            if (point.printed) points.push_back(&point);
        }
    }
    std::ranges::sort(points, {}, &PlotPoint::y);
    const auto fits = [&](const Span& span) {
        return span.left > plotLeft && span.right < plotWidth && span.middle < plotBottom - 6 &&
               std::ranges::none_of(
                   taken,
                   [&](const Span& other) {
                       return span.left < other.right && other.left < span.right &&
                              std::abs(span.middle - other.middle) < plotFontSize;
                   });
    };
    std::string labels;
    for (const PlotPoint* point : points) {
        const double width = plotTextWidth(point->label);
        for (const auto& [dx, dy] :
             {std::pair(9.0, -7.0), {9, 7}, {-9 - width, -7}, {-9 - width, 7}, {-width / 2, -15}, {-width / 2, 15}}) {
            const Span span{x(point->x) + dx, x(point->x) + dx + width, y(point->y) + dy};
            if (!fits(span)) continue;
            taken.push_back(span);
            labels += dx < -width ? svgText(span.right, span.middle + 4, point->label, "text-anchor='end'")
                                  : svgText(span.left, span.middle + 4, point->label);
            break;
        }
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
    const auto shown = [&](size_t i) { return results[i].group == group && (whole || results[i].reflectionMs()); };
    const std::vector<size_t> front = paretoFront(results);
    const auto pointOf = [&](size_t i) {
        const Result& result = results[i];
        return PlotPoint{whole ? result.frameMs() : result.reflectionMs().value_or(0),
                         result.reflectiveError(),
                         result.method,
                         results.size() <= 8 || std::ranges::contains(front, i),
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
        return result.reflectionMs() > 0.0 && result.sharedSettings == results.front().sharedSettings;
    });
    return alike ? TimeAxis::reflections : TimeAxis::frame;
}

}  // namespace rl
