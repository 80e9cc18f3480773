#include "core/report/result_table.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "core/report/ranking.hpp"

namespace rl {
namespace {

/// Bounced light is left out, since it serves every method and would be charged to whichever came first.
double bakeMs(const Result& result) {
    double total = 0;
    for (const PassTime& work : result.setup) {
        if (work.name.ends_with("/bake") && work.name != "radiosity/bake") total += work.ms;
    }
    return total;
}

/// How far the interval reaches from the median. One frame has no interval.
std::string reachText(const Result& result, double median, Interval interval) {
    return result.frames.size() < 2 ? "" : msText(interval.reachFrom(median));
}

std::string tiesText(const Standing& standing, const Table& table) {
    constexpr size_t mostNamed = 2;
    std::string text;
    for (size_t i = 0; i < std::min(standing.ties.size(), mostNamed); ++i)
        text += (i > 0 ? "; " : "") + table.rows[standing.ties[i]].front();
    if (standing.ties.size() > mostNamed) text += fmt::format(" and {} more", standing.ties.size() - mostNamed);
    return text;
}

/// Adds nothing if every cell would be empty.
void addColumn(Table& table, const std::string& name, std::span<const Result> results,
               const std::function<std::string(const Result&)>& cellOf) {
    if (std::ranges::all_of(results, &std::string::empty, cellOf)) return;
    table.columns.push_back(name);
    for (size_t i = 0; i < results.size(); ++i) table.rows[i].push_back(cellOf(results[i]));
}

}  // namespace

std::string errorText(double flip) { return fmt::format("{:.4f}", flip); }

std::string relativeMseText(double error) { return fmt::format("{:.3g}", error); }

Table timeTable(std::span<const Result> results) {
    Table table{{"method", "frame ms", "frame ±", "reflection ms", "reflection ±"}};
    for (const char* column : {"frame ms", "reflection ms", "FLIP", "FLIP reflective"})
        table.best[column] = Table::Best::lowest;
    for (const Result& result : results) {
        const auto reflectionMs = result.reflectionMs();
        table.rows.push_back({result.name(), result.frames.empty() ? "" : msText(result.frameMs()),
                              reachText(result, result.frameMs(), result.frameInterval()),
                              reflectionMs.transform(msText).value_or(result.measuredHere() ? "in view/opaque" : ""),
                              reflectionMs ? reachText(result, *reflectionMs, result.reflectionInterval()) : ""});
    }
    return table;
}

Table resultTable(std::span<const Result> results) {
    const std::vector<Standing> places = standings(results);
    Table table = timeTable(results);
    table.columns.insert(table.columns.end(), {"frames", "bake ms", "FLIP", "FLIP reflective", "Pareto", "ties with"});
    for (size_t i = 0; i < results.size(); ++i) {
        const Result& result = results[i];
        auto& row = table.rows[i];
        row.insert(row.end(),
                   {result.measuredHere() ? std::to_string(result.frames.size()) : "",
                    bakeMs(result) > 0 ? msText(bakeMs(result)) : "", result.error ? errorText(result.error->flip) : "",
                    result.error ? errorText(result.error->flipReflective) : "", places[i].onFront ? "yes" : "",
                    tiesText(places[i], table)});
    }
    addColumn(table, "group", results, &Result::group);
    addColumn(table, "SSIM", results, [](const Result& result) {
        return result.error.value_or(Score()).ssim.transform(errorText).value_or("");
    });
    addColumn(table, "relMSE", results, [](const Result& result) {
        return result.error.value_or(Score()).relativeMse.transform(relativeMseText).value_or("");
    });
    table.best.insert({{"SSIM", Table::Best::highest}, {"relMSE", Table::Best::lowest}});
    return table;
}

Table comparisonTable(std::span<const Result> results) {
    Table table = resultTable(results);
    if (samplesDiffer(results)) addColumn(table, "samples", results, samplesText);
    addColumn(table, "beyond engines", results,
              [](const Result& result) { return fmt::format("{}", fmt::join(result.beyondEngines, ", ")); });
    return table;
}

std::string samplesText(const Result& result) {
    const auto samples = result.settings.find("samples");
    return !result.measuredHere() ? "" : samples == result.settings.end() ? "1" : samples->second;
}

bool samplesDiffer(std::span<const Result> results) {
    return std::ranges::any_of(results, [&](const Result& result) {
        return result.measuredHere() && samplesText(result) != samplesText(results.front());
    });
}

std::vector<Table> tablesByGroup(const Table& table) {
    const auto column = static_cast<size_t>(std::ranges::find(table.columns, "group") - table.columns.begin());
    if (column == table.columns.size()) return {table};
    std::vector<Table> parts;
    for (const auto& row : table.rows) {
        auto part = std::ranges::find(parts, row[column], [&](const Table& known) { return known.rows[0][column]; });
        if (part == parts.end()) part = parts.insert(part, {.columns = table.columns, .best = table.best});
        part->rows.push_back(row);
    }
    return parts;
}

}  // namespace rl
