#include "core/report/result_files.hpp"

#include <fmt/ranges.h>

#include "core/io/files.hpp"
#include "core/report/result_table.hpp"

namespace rl {

void writeResultFiles(const std::filesystem::path& folder, const ViewerPage& page, const Table& table,
                      std::span<const Result> results, const Json& report, const ProtectedInputs& inputs,
                      const std::optional<Table>& summary) {
    writeFile(folder / "index.html", viewerHtml(page), inputs);
    writeFile(folder / "plot.svg", page.plots.front(), inputs);
    writeFile(folder / "table.csv", table.csv(), inputs);
    if (summary) writeFile(folder / "means.csv", summary->csv(), inputs);
    std::vector<std::string> markdown;
    std::vector<std::string> latex;
    for (const Table& group : tablesByGroup(summary.value_or(table))) {
        markdown.push_back(group.markdown());
        latex.push_back(group.withoutEmptyColumns().latex());
    }
    writeFile(folder / "table.md", fmt::format("{}", fmt::join(markdown, "\n")), inputs);
    writeFile(folder / "table.tex", fmt::format("{}", fmt::join(latex, "\n")), inputs);
    writeTrace(folder / "trace.json", results, inputs);
    writeFile(folder / "report.json", jsonText(report), inputs);
}

void prepareFolder(const std::filesystem::path& folder, std::vector<std::string> files, const ProtectedInputs& inputs) {
    files.insert(files.end(),
                 {"report.json", "trace.json", "index.html", "plot.svg", "table.csv", "table.md", "table.tex"});
    for (const std::string& file : files) prepareOutput(folder / file, inputs);
}

ViewerPage resultPage(const RunInfo& run, std::span<const Result> results, const Table& table) {
    ViewerPage page{.title = std::filesystem::path(run.scene).filename(),
                    .facts = {{"Scene", run.scene},
                              {"Device", run.device.renderer},
                              {"Driver", run.device.version},
                              {"Timer", run.device.timer},
                              {"Program", "reflectlab " REFLECTLAB_VERSION}},
                    .command = run.command,
                    .columns = table.columns};
    if (!run.subjects.empty()) {
        page.title = fmt::format("A study of {} views", run.subjects.size());
        page.facts.erase(page.facts.begin());
    }
    for (const RunInfo::Subject& subject : run.subjects) page.facts.push_back({subject.group, subject.scene});
    for (const std::string& preset : run.presets) page.facts.push_back({"Preset", preset});
    for (const std::string& warning : run.warnings) page.facts.push_back({"Warning", warning});
    for (size_t i = 0; i < results.size(); ++i) {
        page.entries.push_back({.name = results[i].name(),
                                .cells = {table.rows[i].begin() + 1, table.rows[i].end()},
                                .passes = results[i].passes(),
                                .notes = results[i].notes});
        for (size_t column = 1; column < table.columns.size(); ++column)
            page.entries.back().best.push_back(table.isBest(i, column));
    }
    return page;
}

}  // namespace rl
