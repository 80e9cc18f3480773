#include "core/experiment/motion/motion_folder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/parallel.hpp"
#include "core/experiment/motion/adaptive_quality.hpp"
#include "core/experiment/motion/frame_files.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/caption.hpp"
#include "core/report/figure/figure.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/result_files.hpp"
#include "core/report/result_table.hpp"

namespace rl {
namespace {

std::string flickerText(const Unsteadiness& change) { return fmt::format("{:.5f}", change.flicker); }
std::string poppingText(const Unsteadiness& change) { return fmt::format("{:.3f}", 100 * change.popping); }

std::vector<Image8> labelledFrames(const RunInfo& run, const Motion& motion) {
    const ivec2 size = motion.sequences[0].previews[0].size();
    const int columns = naturalColumns(motion.sequences.size() + (motion.reference ? 1 : 0), size);
    const std::vector<std::string> caption = runCaption(run, ivec2(0), motion.omissions);
    std::vector<Image8> frames(motion.sequences[0].previews.size());
    parallelFor(frames.size(), [&](size_t frame) {
        std::vector<Panel> panels;
        for (size_t i = 0; i < motion.sequences.size(); ++i) {
            const Sequence& sequence = motion.sequences[i];
            panels.push_back({motion.results[i].method, {}, &sequence.previews[frame]});
            if (motion.reference) panels.back().figures = {"flicker " + flickerText(sequence.overall)};
        }
        if (motion.reference) panels.push_back({"reference", {}, &motion.reference->previews[frame]});
        frames[frame] = gridFigure(
            panels,
            {.width = std::min(columns * std::clamp(size.x, 320, 480), 1440), .columns = columns, .caption = caption});
    });
    return frames;
}

void writeGifs(const std::filesystem::path& folder, const RunInfo& run, const Motion& motion, double fps,
               const ProtectedInputs& inputs) {
    const std::vector<Image8> together = labelledFrames(run, motion);
    std::vector<std::pair<std::string, std::span<const Image8>>> gifs{{"motion", together}};
    for (const Sequence& sequence : motion.sequences) gifs.emplace_back(sequence.stem, sequence.previews);
    if (motion.reference) gifs.emplace_back(motion.reference->stem, motion.reference->previews);
    parallelFor(gifs.size(),
                [&](size_t i) { writeGif(folder / (gifs[i].first + ".gif"), gifs[i].second, fps, inputs); });
}

/// A line for each method, of `value(method, frame)`.
Plot framePlot(const Motion& motion, const FrameRange& frames, std::string label,
               const std::function<double(size_t, size_t)>& value) {
    Plot plot{"Frame", std::move(label)};
    for (size_t i = 0; i < motion.results.size(); ++i) {
        PlotSeries& line = plot.series.emplace_back(PlotSeries{motion.results[i].method, PlotSeries::Style::line});
        for (size_t frame = 0; frame < frames.count(); ++frame)
            line.points.push_back({frames.first + static_cast<double>(frame), value(i, frame)});
    }
    return plot;
}

std::vector<std::string> motionPlots(const Motion& motion, const MotionOptions& options) {
    const auto plot = [&](const char* label, const auto& value) {
        return framePlot(motion, options.frames, label, value);
    };
    const auto& sequences = motion.sequences;
    std::vector<std::string> plots;
    if (!sequences[0].levels.empty())
        plots.push_back(
            plot("Quality level", [&](size_t i, size_t frame) { return sequences[i].levels[frame]; }).svg());
    if (motion.reference) {
        plots.push_back(plot("Reflective pixels that pop (%)", [&](size_t i, size_t frame) {
                            return 100 * sequences[i].changes[frame].popping;
                        }).svg());
        plots.push_back(
            plot("Flicker", [&](size_t i, size_t frame) { return sequences[i].changes[frame].flicker; }).svg());
        plots.push_back(plot("FLIP on reflective pixels", [&](size_t i, size_t frame) {
                            return sequences[i].errors[frame];
                        }).svg());
    }
    Plot times =
        plot("Frame time (ms)", [&](size_t i, size_t frame) { return totalMs(motion.results[i].frames[frame]); });
    if (const auto budget = options.budgetMs) {
        times.series.push_back({"budget",
                                PlotSeries::Style::front,
                                {{1.0 * options.frames.first, *budget}, {1.0 * options.frames.last, *budget}}});
    }
    plots.push_back(times.svg());
    return plots;
}

/// Says which frame the page shows of each method.
std::string worstFrameSummary(const Motion& motion) {
    std::vector<std::string> steady;
    for (size_t i = 0; i < motion.results.size(); ++i) {
        if (motion.sequences[i].overall.popping == 0) steady.push_back(motion.results[i].method);
    }
    if (steady.size() == motion.results.size())
        return " Nothing pops, so each method is shown in the frame where its error is highest.";
    const std::string usual = " Each method is shown in the frame where it pops most.";
    return steady.empty() ? usual
                          : fmt::format("{} Nothing pops in {}, where the frame with the highest error is shown.",
                                        usual, fmt::join(steady, " or "));
}

Json stabilityJson(const Unsteadiness& change) {
    return {{"flicker", change.flicker}, {"drain", change.drain}, {"popping", change.popping}};
}

Json motionReport(const RunInfo& run, const Motion& motion, const MotionOptions& options) {
    Json report = makeReport(run, motion.results);
    report["motion"] = {{"fps", options.fps}};
    if (options.budgetMs) report["motion"]["budget_ms"] = *options.budgetMs;
    if (motion.reference) report["motion"]["reference_noise"] = stabilityJson(motion.reference->overall);
    for (size_t i = 0; i < motion.results.size(); ++i) {
        const Sequence& sequence = motion.sequences[i];
        Json& entry = report["results"][i];
        if (motion.reference) entry["error"].update(stabilityJson(sequence.overall));
        for (size_t index = 0; index < options.frames.count(); ++index) {
            const int number = options.frames.first + static_cast<int>(index);
            Json frame{{"frame", number},
                       {"image", frameFile(sequence.stem, number)},
                       {"ms", totalMs(motion.results[i].frames[index])}};
            if (motion.reference) {
                frame["flip_reflective"] = sequence.errors[index];
                frame.update(stabilityJson(sequence.changes[index]));
            }
            if (!sequence.levels.empty()) frame["level"] = sequence.levels[index];
            entry["frames"].push_back(frame);
        }
    }
    return report;
}

}  // namespace

Table motionTable(const Motion& motion) {
    Table table = timeTable(motion.results);
    table.columns.emplace_back("slowest ms");
    if (motion.reference)
        table.columns.insert(table.columns.end(), {"FLIP reflective", "flicker", "drain", "popping %"});
    for (size_t i = 0; i < motion.results.size(); ++i) {
        const Result& result = motion.results[i];
        const Unsteadiness& change = motion.sequences[i].overall;
        auto& row = table.rows[i];
        row.push_back(msText(result.frameQuantileMs(1)));
        if (!result.error) continue;
        row.insert(row.end(), {errorText(result.error->flipReflective), flickerText(change),
                               fmt::format("{:.5f}", change.drain), poppingText(change)});
    }
    return table;
}

std::string motionSummary(const Motion& motion) {
    if (!motion.reference) return "";
    return fmt::format("The reference's own noise scores FLIP {}, flicker {} and popping {}%.",
                       errorText(std::ranges::max(motion.reference->errors)), flickerText(motion.reference->overall),
                       poppingText(motion.reference->overall));
}

void writeMotionFolder(const std::filesystem::path& folder, const RunInfo& run, const Motion& motion,
                       const MotionOptions& options, const ProtectedInputs& inputs) {
    writeGifs(folder, run, motion, options.fps, inputs);
    const Table table = motionTable(motion);
    ViewerPage page = resultPage(run, motion.results, table);
    page.summary = motionSummary(motion);
    if (motion.reference) page.summary += worstFrameSummary(motion);
    page.plots = motionPlots(motion, options);
    for (size_t i = 0; motion.reference && i < motion.sequences.size(); ++i) {
        const Sequence& sequence = motion.sequences[i];
        const int frame = options.frames.first + static_cast<int>(sequence.worstFrame);
        page.entries[i].picture = {fmt::format("{}, frame {} ({})", page.entries[i].name, frame,
                                               sequence.overall.popping > 0 ? "pops most" : "highest error"),
                                   encodeImage(sequence.worstPair[0])};
        page.entries[i].reference = {"reference", encodeImage(sequence.worstPair[1])};
    }
    writeResultFiles(folder, page, table, motion.results, motionReport(run, motion, options), inputs);
    log::info("wrote {} and {}", (folder / "motion.gif").string(), (folder / "index.html").string());
}

std::map<std::string, std::map<int, int>> readLevels(const std::filesystem::path& report) {
    std::map<std::string, std::map<int, int>> levels;
    try {
        const Json json = Json::parse(readFile(report));
        for (const Json& result : json.at("results")) {
            for (const Json& frame : result.at("frames")) {
                const int level = frame.at("level");
                if (level < 0 || level >= AdaptiveQuality::levelCount)
                    throw InputError("{}: there is no level {}.", report.string(), level);
                levels[result.at("method")][frame.at("frame")] = level;
            }
        }
    } catch (const Json::exception& error) {
        throw InputError("{} is not a report of `motion --budget-ms`: {}", report.string(), error.what());
    }
    if (levels.empty()) throw InputError("{} records no levels.", report.string());
    return levels;
}

}  // namespace rl
