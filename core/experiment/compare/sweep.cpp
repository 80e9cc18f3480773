#include "core/experiment/compare/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/report/result_table.hpp"
#include "core/report/short_names.hpp"

namespace rl {
namespace {

constexpr size_t maxSweepVariants = 256;

/// Any item that does not start as a range is one value.
std::vector<std::string> expandRange(std::string_view item) {
    const size_t dots = item.find("..");
    const auto first = dots == std::string_view::npos ? std::nullopt : parseNumber(item.substr(0, dots));
    if (!first) return {std::string(item)};

    const std::vector<std::string> rest = split(lowercase(item.substr(dots + 2)), ':');
    const auto last = parseNumber(rest[0]);
    const bool multiplies = rest.back().starts_with('x');
    const auto step = rest.size() == 1 ? 1 : parseNumber(rest.back().substr(multiplies ? 1 : 0));
    if (!last || !step || rest.size() > 2 || *last < *first || *step <= (multiplies ? 1 : 0) ||
        (multiplies && *first <= 0)) {
        throw InputError("--vary: a range rises, as in 1..4, 0..1:0.25 or 16..256:x2, and '{}' does not.", item);
    }
    if (rest.size() == 1 && (*first != std::floor(*first) || *last != std::floor(*last))) {
        throw InputError("--vary: {0} needs a step, as in {0}:{1:g}.", item, (*last - *first) / 4);
    }
    std::vector<std::string> values;
    for (int i = 0;; ++i) {
        const double value = multiplies ? *first * std::pow(*step, i) : *first + *step * i;
        if (value > *last + 1e-9 * *step) return values;
        if (values.size() == maxSweepVariants)
            throw InputError("--vary: {} has over {} values.", item, maxSweepVariants);
        values.push_back(fmt::format("{:.10g}", value));
    }
}

bool appliesTo(const SweepAxis& axis, const MethodSpec& method) {
    const Option* option = method.find(axis.key);
    return option != nullptr && method.uses(option->key);
}

std::vector<MethodSpec> variantsOf(const MethodSpec& method, std::span<const SweepAxis> axes) {
    std::vector<MethodSpec> variants{method};
    std::vector<const Option*> varied;
    for (const SweepAxis& axis : axes) {
        if (!appliesTo(axis, method)) continue;
        if (std::ranges::contains(varied, method.find(axis.key)))
            throw InputError("--vary: {} is varied twice.", axis.key);
        varied.push_back(method.find(axis.key));
        std::vector<MethodSpec> crossed;
        for (const MethodSpec& variant : variants) {
            for (const std::string& value : axis.values) crossed.push_back(variant.with({axis.key, value, "--vary"}));
            if (crossed.size() > maxSweepVariants) return crossed;
        }
        variants = std::move(crossed);
    }
    return variants;
}

/// Numbers stand where they belong, and any other values evenly, in their order.
Plot plotAgainst(const std::string& key, std::span<const RenderJob> jobs, std::span<const Result> results) {
    Plot plot{key, "FLIP on reflective pixels"};
    std::vector<size_t> members;
    std::vector<std::string> values;
    for (size_t i = 0; i < jobs.size(); ++i) {
        if (!std::ranges::contains(jobs[i].method.options, key, &Override::key)) continue;
        members.push_back(i);
        if (!std::ranges::contains(values, jobs[i].settings.text(key))) values.push_back(jobs[i].settings.text(key));
    }
    const bool numeric =
        std::ranges::all_of(values, [](const std::string& value) { return parseNumber(value).has_value(); });
    for (const std::string& value : values)
        plot.xTicks.emplace_back(numeric ? parseNumber(value).value_or(0) : static_cast<double>(plot.xTicks.size()),
                                 value);
    const auto [least, most] = std::ranges::minmax(plot.xTicks);
    plot.logX = numeric && least.first > 0 && most.first >= 8 * least.first;

    std::vector<std::string> names;
    for (const size_t i : members) {
        MethodSpec others = jobs[i].method;
        std::erase_if(others.options, [&](const Override& option) { return option.key == key; });
        const auto line = static_cast<size_t>(std::ranges::find(names, others.text()) - names.begin());
        if (line == names.size()) {
            names.push_back(others.text());
            plot.series.push_back({"", PlotSeries::Style::linePoints});
        }
        const auto tick =
            std::ranges::find(plot.xTicks, jobs[i].settings.text(key), &std::pair<double, std::string>::second);
        plot.series[line].points.push_back({tick->first, results[i].reflectiveError(), results[i].name(), false, i});
    }
    for (auto&& [series, name] : std::views::zip(plot.series, shortNames(names))) {
        series.name = name;
        std::ranges::sort(series.points, {}, &PlotPoint::x);
    }
    return plot;
}

}  // namespace

SweepAxis SweepAxis::parse(std::string_view text) {
    const Override assignment = parseOverride(text, "--vary");
    SweepAxis axis{assignment.key};
    for (const std::string& item : split(assignment.value, ','))
        std::ranges::copy(expandRange(item), std::back_inserter(axis.values));
    return axis;
}

std::vector<RenderJob> sweptJobs(const RenderJob& base, std::span<const MethodSpec> methods,
                                 std::span<const SweepAxis> axes) {
    for (const SweepAxis& axis : axes) {
        const auto reads = [&](const MethodSpec& method) { return appliesTo(axis, method); };
        if (std::ranges::any_of(methods, reads)) continue;
        std::ignore = methods.front().with({axis.key, axis.values.front(), "--vary"});  // Throws the reason.
    }
    std::vector<RenderJob> jobs;
    for (const MethodSpec& method : methods) {
        for (const MethodSpec& variant : variantsOf(method, axes)) {
            if (std::ranges::any_of(jobs, [&](const RenderJob& job) { return job.method.text() == variant.text(); }))
                continue;
            if (jobs.size() == maxSweepVariants)
                throw InputError("a sweep may have at most {} variants.", maxSweepVariants);
            jobs.push_back(base.with(variant));
        }
    }
    return jobs;
}

std::map<std::string, Plot> sweepPlots(std::span<const RenderJob> jobs, std::span<const Result> results,
                                       std::span<const SweepAxis> axes) {
    std::map<std::string, Plot> plots;
    for (const SweepAxis& axis : axes) {
        for (const RenderJob& job : jobs) {
            if (axis.values.size() < 2 || !appliesTo(axis, job.method)) continue;
            const std::string key(job.method.find(axis.key)->key);
            if (!plots.contains(key)) plots[key] = plotAgainst(key, jobs, results);
        }
    }
    return plots;
}

Table sweepTable(std::span<const RenderJob> jobs, std::span<const Result> results) {
    Table table = resultTable(results);
    for (size_t row = 0; row < jobs.size(); ++row) {
        for (const Override& option : jobs[row].method.options) {
            const auto column =
                static_cast<size_t>(std::ranges::find(table.columns, option.key) - table.columns.begin());
            if (column == table.columns.size()) table.columns.push_back(option.key);
            table.rows[row].resize(table.columns.size());
            table.rows[row][column] = option.value;
        }
    }
    for (auto& row : table.rows) row.resize(table.columns.size());
    return table;
}

}  // namespace rl
