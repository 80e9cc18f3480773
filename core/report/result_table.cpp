#include "core/report/result_table.hpp"

#include <fmt/format.h>

#include <algorithm>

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

}  // namespace

std::string errorText(double flip) { return fmt::format("{:.4f}", flip); }

Table timeTable(std::span<const Result> results, std::span<const std::string> labels) {
    Table table{{"method", "frame ms", "frame ±", "reflection ms", "reflection ±"}};
    for (size_t i = 0; i < results.size(); ++i) {
        const Result& result = results[i];
        const auto reflectionMs = result.reflectionMs();
        table.rows.push_back({i < labels.size() ? labels[i] : result.method, msText(result.frameMs()),
                              reachText(result, result.frameMs(), result.frameInterval()),
                              reflectionMs ? msText(*reflectionMs) : "in view/opaque",
                              reflectionMs ? reachText(result, *reflectionMs, result.reflectionInterval()) : ""});
    }
    return table;
}

Table resultTable(std::span<const Result> results, std::span<const std::string> labels) {
    const std::vector<Standing> places = standings(results);
    const bool grouped = std::ranges::any_of(results, [](const Result& result) { return !result.group.empty(); });
    Table table = timeTable(results, labels);
    table.columns.insert(table.columns.end(), {"frames", "bake ms", "FLIP", "FLIP reflective", "Pareto", "ties with"});
    if (grouped) table.columns.emplace_back("group");
    for (size_t i = 0; i < results.size(); ++i) {
        const Result& result = results[i];
        auto& row = table.rows[i];
        row.insert(row.end(), {std::to_string(result.frames.size()), bakeMs(result) > 0 ? msText(bakeMs(result)) : "",
                               result.error ? errorText(result.error->flip) : "",
                               result.error ? errorText(result.error->flipReflective) : "",
                               places[i].onFront ? "yes" : "", tiesText(places[i], table)});
        if (grouped) row.push_back(result.group);
    }
    return table;
}

std::vector<Table> tablesByGroup(const Table& table) {
    const auto column = static_cast<size_t>(std::ranges::find(table.columns, "group") - table.columns.begin());
    if (column == table.columns.size()) return {table};
    std::vector<Table> parts;
    for (const auto& row : table.rows) {
        auto part = std::ranges::find(parts, row[column], [&](const Table& known) { return known.rows[0][column]; });
        if (part == parts.end()) part = parts.insert(part, {table.columns});
        part->rows.push_back(row);
    }
    return parts;
}

}  // namespace rl
