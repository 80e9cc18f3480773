#include "core/batch/run_formats.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/report/table.hpp"
#include "core/report/viewer/viewer.hpp"

namespace rl {
namespace {

using Lines = std::vector<std::string>;

std::string textAt(const Json& entry, const char* key) {
    return entry.contains(key) && !entry[key].is_null() ? entry[key].get<std::string>() : "";
}

bool hasFailed(const Json& entry) { return entry.at("status") == "failed"; }

std::string flipText(const Json& entry) {
    return entry.contains("error") ? fmt::format("{:.5f}", entry["error"].at("flip").get<double>()) : "";
}

/// The problems, then the notes that may explain them.
Lines findings(const Json& entry) {
    Lines lines = entry.at("problems");
    for (const Json& note : entry.at("notes")) lines.push_back("note: " + note.get<std::string>());
    return lines;
}

/// The commands to offer for a failure. Only a difference can be accepted with --update; an error cannot.
std::vector<ViewerFact> nextSteps(const Json& entry) {
    std::vector<ViewerFact> steps;
    if (entry.contains("rerun")) steps.push_back({"rerun", entry["rerun"]});
    if (entry.contains("accept") && entry.at("exit_code") == ExitCode::different)
        steps.push_back({"accept", entry["accept"]});
    return steps;
}

Lines failureLines(const Json& entry) {
    Lines lines = findings(entry);
    for (const ViewerFact& step : nextSteps(entry)) lines.push_back(fmt::format("{}: {}", step.label, step.text));
    return lines;
}

/// Counts the results by status, as in "12 passed, 1 failed, 2 updated"
std::string tally(const Json& report) {
    const auto counted = [&](const char* status) {
        return std::ranges::count_if(report.at("results"),
                                     [&](const Json& entry) { return entry.at("status") == status; });
    };
    const char* usual = report.at("kind") == "check" ? "passed" : "rendered";
    std::string text = fmt::format("{} {}, {} failed", counted(usual), usual, counted("failed"));
    for (const char* status : {"updated", "removed", "skipped"}) {
        if (counted(status) > 0) text += fmt::format(", {} {}", counted(status), status);
    }
    return text;
}

std::string deviceText(const Json& report) {
    return fmt::format("{}, {}", textAt(report.at("device"), "renderer"), textAt(report.at("device"), "version"));
}

std::string junitCase(const Json& entry, const std::string& kind) {
    std::string body;
    if (hasFailed(entry)) {
        const char* tag = entry.at("exit_code") == ExitCode::different ? "failure" : "error";
        body = fmt::format("<{0} message=\"{1}\">{2}</{0}>", tag, escapeXml(findings(entry).at(0)),
                           escapeXml(fmt::format("{}", fmt::join(failureLines(entry), "\n"))));
    }
    if (entry.at("status") == "skipped") body = "<skipped/>";
    return fmt::format("    <testcase classname=\"reflectlab.{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n", kind,
                       escapeXml(textAt(entry, "name")), entry.at("seconds").get<double>(), body);
}

/// The places that the problems name, such as the worst window.
std::vector<ViewerMark> namedPlaces(const Json& entry) {
    std::vector<ViewerMark> marks;
    for (const char* measure : {"spot", "drift", "worst"}) {
        if (!entry.contains("error") || !entry["error"].contains(measure)) continue;
        const ivec2 pixel(entry["error"][measure].at("x").get<int>(), entry["error"][measure].at("y").get<int>());
        const std::string mention = fmt::format("at ({}, {}) (max_{} ", pixel.x, pixel.y, measure);
        if (std::ranges::any_of(findings(entry), [&](const std::string& line) { return line.contains(mention); }))
            marks.push_back({measure, pixel});
    }
    return marks;
}

/// Returns the bytes that the pictures add to the page.
size_t attachPictures(const Json& entry, const std::filesystem::path& folder, ViewerEntry& row) {
    size_t bytes = 0;
    const auto read = [&](const char* key) {
        std::string png = readFile(folder / textAt(entry, key));
        bytes += png.size();
        return png;
    };
    if (textAt(entry, "image").empty()) return 0;
    row.picture = {.label = row.name, .png = read("image"), .marks = namedPlaces(entry)};
    if (entry.contains("expected")) {
        row.reference = {.label = "expected", .png = read("expected")};
        row.picture->overlays.push_back({.name = "Error", .png = read("errors"), .errorScale = true});
    }
    return bytes;
}

}  // namespace

std::string runText(const Json& report) {
    std::string text;
    for (const Json& entry : report.at("results")) {
        if (hasFailed(entry)) {
            text +=
                fmt::format("FAILED  {}\n    {}\n", textAt(entry, "name"), fmt::join(failureLines(entry), "\n    "));
        } else if (entry.at("status") == "updated" || entry.at("status") == "removed") {
            text += fmt::format("{} {}\n", textAt(entry, "status"), textAt(entry, "name"));
        }
    }
    return text + tally(report) + "\n";
}

std::string runJunit(const Json& report) {
    const std::string kind = escapeXml(textAt(report, "kind"));
    std::string cases;
    std::array<int, 3> counts{};  // Failures, errors and skipped.
    double seconds = 0;
    for (const Json& entry : report.at("results")) {
        cases += junitCase(entry, kind);
        if (hasFailed(entry)) ++counts[entry.at("exit_code") == ExitCode::different ? 0 : 1];
        if (entry.at("status") == "skipped") ++counts[2];
        seconds += entry.at("seconds").get<double>();
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="reflectlab {}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
    <properties><property name="device" value="{}"/></properties>
{}  </testsuite>
</testsuites>
)",
                       kind, report.at("results").size(), counts[0], counts[1], counts[2], seconds,
                       escapeXml(deviceText(report)), cases);
}

std::string runMarkdown(const Json& report) {
    constexpr size_t mostRows = 50;  // A comment on a pull request has a limited length.
    Table table{{"Name", "Status", "FLIP", "Why"}};
    for (const std::string_view status : {"failed", "updated", "removed"}) {
        for (const Json& entry : report.at("results")) {
            if (textAt(entry, "status") != status) continue;
            const std::string why = fmt::format("{}", fmt::join(findings(entry), "; "));
            table.rows.push_back({textAt(entry, "name"), std::string(status), flipText(entry), why});
        }
    }
    std::string text = fmt::format("### reflectlab {}: {}\n\n", escapeMarkdown(textAt(report, "kind")), tally(report));
    const size_t all = table.rows.size();
    table.rows.resize(std::min(all, mostRows));
    if (all > 0) text += table.markdown() + "\n";
    if (all > mostRows) text += fmt::format("{} more are in report.json.\n\n", all - mostRows);
    return text + fmt::format("Device: {}\n", escapeMarkdown(deviceText(report)));
}

std::string runHtml(const Json& report, const std::filesystem::path& folder) {
    constexpr size_t pictureBudget = 100 << 20;  // In bytes. Browsers struggle with larger pages.
    ViewerPage page{.title = "reflectlab check",
                    .summary = tally(report),
                    .facts = {{"Device", deviceText(report)}},
                    .command = textAt(report, "command"),
                    .columns = {"Case", "Status", "FLIP", "Frame (ms)"}};
    size_t bytes = 0;
    for (const bool failures : {true, false}) {
        for (const Json& entry : report.at("results")) {
            if (hasFailed(entry) != failures) continue;
            ViewerEntry row{.name = textAt(entry, "name"),
                            .passed = !failures,
                            .cells = {textAt(entry, "status"), flipText(entry),
                                      entry.at("passes").empty() ? "" : msText(entry.at("frame_ms"))},
                            .passes = passesFromJson(entry.at("passes")),
                            .notes = findings(entry),
                            .commands = nextSteps(entry)};
            if (bytes < pictureBudget) {
                bytes += attachPictures(entry, folder, row);
            } else {
                row.notes.push_back("The page is full. The picture is at " + textAt(entry, "image"));
            }
            page.entries.push_back(std::move(row));
        }
    }
    return viewerHtml(page);
}

}  // namespace rl
