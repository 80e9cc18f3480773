#include "core/report/means.hpp"

#include <nlohmann/json.hpp>

#include "core/report/result_table.hpp"

namespace rl {
namespace {

template <class Measure>
std::optional<double> meanOfAll(const std::vector<const Result*>& results, const Measure& measure) {
    double sum = 0;
    for (const Result* result : results) {
        const std::optional<double> value = measure(*result);
        if (!value) return std::nullopt;
        sum += *value;
    }
    return sum / static_cast<double>(results.size());
}

}  // namespace

std::vector<RowMeans> meansOverGroups(std::span<const Result> results) {
    std::vector<RowMeans> rows;
    for (const Result& result : results) {
        // Two rows may have been given one label.
        auto row = std::ranges::find_if(rows, [&](const RowMeans& known) {
            return known.name == result.name() && known.results.back()->group != result.group;
        });
        if (row == rows.end()) row = rows.insert(row, {result.name()});
        row->results.push_back(&result);
    }
    for (RowMeans& row : rows) {
        const auto errorOf = [](const Result& result) { return result.error.value_or(Score()); };
        for (const Result* result : row.results)
            row.error.add(errorOf(*result), 1 / static_cast<double>(row.results.size()));
        row.error.ssim = meanOfAll(row.results, [&](const Result& result) { return errorOf(result).ssim; });
        row.error.relativeMse =
            meanOfAll(row.results, [&](const Result& result) { return errorOf(result).relativeMse; });
        row.reflectionMs = meanOfAll(row.results, [](const Result& result) { return result.reflectionMs(); });
        row.frameMs = meanOfAll(row.results, [](const Result& result) {
            return result.frames.empty() ? std::nullopt : std::optional(result.frameMs());
        });
    }
    return rows;
}

Table meansTable(std::span<const RowMeans> rows) {
    std::vector<std::string> groups;
    for (const RowMeans& row : rows) {
        for (const Result* result : row.results) {
            if (!std::ranges::contains(groups, result->group)) groups.push_back(result->group);
        }
    }
    Table table{{"method"}};
    table.columns.append_range(groups);
    table.columns.insert(table.columns.end(),
                         {"mean FLIP reflective", "mean SSIM", "mean relMSE", "mean reflection ms", "mean frame ms"});
    for (const std::string& column : table.columns) table.best[column] = Table::Best::lowest;
    table.best.erase("method");
    table.best["mean SSIM"] = Table::Best::highest;
    for (const RowMeans& row : rows) {
        std::vector<std::string>& cells = table.rows.emplace_back(1, row.name);
        for (const std::string& group : groups) {
            const auto result = std::ranges::find(row.results, group, &Result::group);
            cells.push_back(result == row.results.end() ? "" : errorText((*result)->reflectiveError()));
        }
        cells.insert(cells.end(),
                     {errorText(row.error.flipReflective), row.error.ssim.transform(errorText).value_or(""),
                      row.error.relativeMse.transform(relativeMseText).value_or(""),
                      row.reflectionMs.transform(msText).value_or(""), row.frameMs.transform(msText).value_or("")});
    }
    return table.withoutEmptyColumns();
}

Json toJson(std::span<const RowMeans> rows) {
    const auto orNull = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    Json list = Json::array();
    for (const RowMeans& row : rows) {
        list.push_back({{"name", row.name},
                        {"frame_ms", orNull(row.frameMs)},
                        {"reflection_ms", orNull(row.reflectionMs)},
                        {"error", toJson(row.error)}});
    }
    return list;
}

}  // namespace rl
