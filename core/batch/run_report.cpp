#include "core/batch/run_report.hpp"

#include <nlohmann/json.hpp>

#include "core/base/renderer_identity.hpp"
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

/// A file that is named as an output may yet prove to be a scene's input, so only a recognised report is deleted.
bool isRunReport(const std::filesystem::path& file) {
    if (std::error_code missing; file == standardOutput || !is_regular_file(file, missing)) return false;
    if (readStart(file, 256).contains("<testsuite name=\"reflectlab ")) return true;
    const Json json = Json::parse(readFile(file), nullptr, false);
    return json.contains("kind") && json.contains("shard") && json.contains("results");
}

}  // namespace

void prepareRunOutputs(const RunOutputs& outputs, const ProtectedInputs& inputs) {
    const std::filesystem::path inFolder = outputs.folder.empty() ? "" : outputs.folder / "report.json";
    prepareOutputs({inFolder, outputs.report, outputs.junit}, inputs);
    if (isRunReport(inFolder)) {
        for (const char* name : {"junit.xml", "summary.md", "index.html"}) removeOutput(outputs.folder / name, inputs);
    }
    for (const std::filesystem::path& file : {inFolder, outputs.report, outputs.junit}) {
        if (isRunReport(file)) removeOutput(file, inputs);
    }
}

RunSummary publishRun(const RunHeader& header, const std::vector<Outcome>& outcomes, const RunOutputs& outputs,
                      const ProtectedInputs& inputs) {
    Json report = makeReport({.command = header.command, .device = header.device}, {});
    report["kind"] = header.kind;
    const std::filesystem::path list = absolute(header.list.empty() ? "-" : header.list);
    report["shard"] = {{"number", header.shard.number}, {"count", header.shard.count},
                       {"plan", header.plan},           {"renderer", rendererIdentity()},
                       {"list", list.string()},         {"inputs", toJson(header.inputs, list.parent_path())}};
    for (const Outcome& outcome : outcomes) report["results"].push_back(outcomeJson(outcome));
    return publishRun(report, outputs, inputs);
}

RunSummary publishRun(const Json& report, const RunOutputs& outputs, const ProtectedInputs& inputs) {
    if (!outputs.report.empty()) writeFile(outputs.report, jsonText(report), inputs);
    if (!outputs.junit.empty()) writeFile(outputs.junit, runJunit(report), inputs);
    if (!outputs.folder.empty()) {
        writeFile(outputs.folder / "report.json", jsonText(report), inputs);
        writeFile(outputs.folder / "junit.xml", runJunit(report), inputs);
        writeFile(outputs.folder / "summary.md", runMarkdown(report), inputs);
        if (report.at("kind") == "check")
            writeFile(outputs.folder / "index.html", runHtml(report, outputs.folder), inputs);
    }
    RunSummary summary{.text = outputs.report == standardOutput ? "" : runText(report)};
    for (const Json& entry : report.at("results"))
        summary.code = std::max(summary.code, entry.at("exit_code").get<ExitCode>());
    return summary;
}

}  // namespace rl
