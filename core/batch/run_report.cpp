#include "core/batch/run_report.hpp"

#include <nlohmann/json.hpp>

#include "core/batch/run_formats.hpp"
#include "core/io/files.hpp"

namespace rl {
namespace {

Json outcomeJson(const Outcome& outcome) {
    Json entry{{"name", outcome.name},         {"index", outcome.index},
               {"status", outcome.status},     {"exit_code", static_cast<int>(outcome.code)},
               {"problems", outcome.problems}, {"seconds", outcome.seconds}};
    entry.update(toJson(outcome.result));
    if (outcome.difference) entry["error"] = differenceJson(*outcome.difference);
    for (const PassChange& pass : outcome.timings) {
        entry["timings"].push_back(
            {{"name", pass.name}, {"baseline_ms", pass.baselineMs}, {"ms", pass.ms}, {"slower", pass.slower}});
    }
    for (const auto& [key, file] : outcome.files) entry[key] = file;
    for (const auto& [key, command] : outcome.commands) entry[key] = command;
    return entry;
}

}  // namespace

void prepareRunOutputs(const RunOutputs& outputs) {
    prepareOutputs({outputs.folder.empty() ? "" : outputs.folder / "report.json", outputs.report, outputs.junit});
}

RunSummary publishRun(const RunHeader& header, const std::vector<Outcome>& outcomes, const RunOutputs& outputs) {
    Json report = makeReport({.command = header.command, .device = header.device}, {});
    report["kind"] = header.kind;
    report["shard"] = {{"number", header.shard.number}, {"count", header.shard.count}, {"plan", header.plan}};
    for (const Outcome& outcome : outcomes) report["results"].push_back(outcomeJson(outcome));
    return publishRun(report, outputs);
}

RunSummary publishRun(const Json& report, const RunOutputs& outputs) {
    if (!outputs.report.empty()) writeFile(outputs.report, jsonText(report));
    if (!outputs.junit.empty()) writeFile(outputs.junit, runJunit(report));
    if (!outputs.folder.empty()) {
        writeFile(outputs.folder / "report.json", jsonText(report));
        writeFile(outputs.folder / "junit.xml", runJunit(report));
        writeFile(outputs.folder / "summary.md", runMarkdown(report));
        if (report.at("kind") == "check") writeFile(outputs.folder / "index.html", runHtml(report, outputs.folder));
    }
    RunSummary summary{.text = runText(report)};
    for (const Json& entry : report.at("results"))
        summary.code = std::max(summary.code, entry.at("exit_code").get<ExitCode>());
    return summary;
}

}  // namespace rl
