#include "core/report/result_table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace rl {
namespace {

double bakeMs(const Result& result) {
    double total = 0;
    for (const PassTime& work : result.setup) total += work.name.find("bake") != std::string::npos ? work.ms : 0;
    return total;
}

}  // namespace

std::string errorText(double flip) { return fmt::format("{:.4f}", flip); }

Table resultTable(std::span<const Result> results) {
    const std::vector<size_t> front = paretoFront(results);
    Table table{{"method", "frame ms", "frames", "bake ms", "FLIP", "FLIP reflective", "Pareto"}};
    for (size_t i = 0; i < results.size(); ++i) {
        const Result& result = results[i];
        table.rows.push_back({result.method, msText(result.frameMs()), std::to_string(result.frames.size()),
                              bakeMs(result) > 0 ? msText(bakeMs(result)) : "",
                              result.error ? errorText(result.error->flip) : "",
                              result.error ? errorText(result.error->flipReflective) : "",
                              std::ranges::count(front, i) > 0 ? "yes" : ""});
    }
    return table;
}

}  // namespace rl
