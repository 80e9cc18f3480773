#include "core/experiment/motion/motion_folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/parallel.hpp"
#include "core/experiment/motion/adaptive_quality.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/figure.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/result_files.hpp"
#include "core/report/result_table.hpp"

namespace rl {
namespace {

std::string flickerText(const FlickerMeter& meter) { return fmt::format("{:.5f}", meter.flicker()); }
std::string poppingText(const FlickerMeter& meter) { return fmt::format("{:.3f}", 100 * meter.worstPopping()); }

std::vector<Image8> labelledFrames(const Motion& motion) {
    const ivec2 size = motion.sequences[0].previews[0].size();
    const int columns = naturalColumns(motion.sequences.size() + (motion.reference ? 1 : 0), size);
    std::vector<Image8> frames(motion.sequences[0].previews.size());
    parallelFor(frames.size(), [&](size_t frame) {
        std::vector<Panel> panels;
        for (size_t i = 0; i < motion.sequences.size(); ++i) {
            const Sequence& sequence = motion.sequences[i];
            panels.push_back({motion.results[i].method, {}, &sequence.previews[frame]});
            if (motion.reference) panels.back().figures = {"flicker " + flickerText(sequence.meter)};
        }
        if (motion.reference) panels.push_back({"reference", {}, &motion.reference->previews[frame]});
        frames[frame] =
            gridFigure(panels, {.width = std::min(columns * std::clamp(size.x, 320, 480), 1440), .columns = columns});
    });
    return frames;
}

void writeGifs(const std::filesystem::path& folder, const Motion& motion, double fps) {
    const std::vector<Image8> together = labelledFrames(motion);
    std::vector<std::pair<std::string, std::span<const Image8>>> gifs{{"motion", together}};
    for (const Sequence& sequence : motion.sequences) gifs.emplace_back(sequence.stem, sequence.previews);
    if (motion.reference) gifs.emplace_back(motion.reference->stem, motion.reference->previews);
    parallelFor(gifs.size(), [&](size_t i) { writeGif(folder / (gifs[i].first + ".gif"), gifs[i].second, fps); });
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
                            return 100 * sequences[i].meter.popping()[frame];
                        }).svg());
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

Json stabilityJson(const FlickerMeter& meter) {
    return {{"flicker", meter.flicker()}, {"popping", meter.worstPopping()}};
}

Json motionReport(const RunInfo& run, const Motion& motion, const MotionOptions& options) {
    Json report = makeReport(run, motion.results);
    report["motion"] = {{"fps", options.fps}};
    if (options.budgetMs) report["motion"]["budget_ms"] = *options.budgetMs;
    if (motion.reference) report["motion"]["reference_noise"] = stabilityJson(motion.reference->meter);
    for (size_t i = 0; i < motion.results.size(); ++i) {
        const Sequence& sequence = motion.sequences[i];
        Json& entry = report["results"][i];
        if (motion.reference) entry["error"].update(stabilityJson(sequence.meter));
        for (size_t index = 0; index < options.frames.count(); ++index) {
            const int number = options.frames.first + static_cast<int>(index);
            Json frame{{"frame", number},
                       {"image", frameFile(sequence.stem, number)},
                       {"ms", totalMs(motion.results[i].frames[index])}};
            if (motion.reference)
                frame.update(
                    {{"flip_reflective", sequence.errors[index]}, {"popping", sequence.meter.popping()[index]}});
            if (!sequence.levels.empty()) frame["level"] = sequence.levels[index];
            entry["frames"].push_back(frame);
        }
    }
    return report;
}

}  // namespace

Table motionTable(const Motion& motion) {
    Table table{{"method", "frame ms", "slowest ms"}};
    if (motion.reference) table.columns.insert(table.columns.end(), {"FLIP reflective", "flicker", "popping %"});
    for (size_t i = 0; i < motion.results.size(); ++i) {
        const Result& result = motion.results[i];
        const FlickerMeter& meter = motion.sequences[i].meter;
        auto& row = table.rows.emplace_back();
        row = {result.method, msText(result.frameMs()), msText(result.frameQuantileMs(1))};
        if (result.error)
            row.insert(row.end(), {errorText(result.error->flipReflective), flickerText(meter), poppingText(meter)});
    }
    return table;
}

std::string motionSummary(const Motion& motion) {
    if (!motion.reference) return "";
    return fmt::format("The reference's own noise scores FLIP {}, flicker {} and popping {}%.",
                       errorText(std::ranges::max(motion.reference->errors)), flickerText(motion.reference->meter),
                       poppingText(motion.reference->meter));
}

void writeMotionFolder(const std::filesystem::path& folder, const RunInfo& run, const Motion& motion,
                       const MotionOptions& options) {
    writeGifs(folder, motion, options.fps);
    const Table table = motionTable(motion);
    ViewerPage page = resultPage(run, motion.results, table);
    page.summary = motionSummary(motion);
    if (motion.reference) page.summary += " Each method is shown in the frame where it pops most.";
    page.plots = motionPlots(motion, options);
    for (size_t i = 0; motion.reference && i < motion.sequences.size(); ++i) {
        const Sequence& sequence = motion.sequences[i];
        const int frame = options.frames.first + static_cast<int>(sequence.worstFrame);
        page.entries[i].picture = {fmt::format("{}, frame {}", page.entries[i].name, frame),
                                   encodeImage(sequence.worstPair[0])};
        page.entries[i].reference = {"reference", encodeImage(sequence.worstPair[1])};
    }
    writeResultFiles(folder, page, table, motion.results, motionReport(run, motion, options));
    log::info("wrote {} and {}", (folder / "motion.gif").string(), (folder / "index.html").string());
}

std::map<std::string, std::vector<int>> readLevels(const std::filesystem::path& report) {
    std::map<std::string, std::vector<int>> levels;
    try {
        const Json json = Json::parse(readFile(report));
        for (const Json& result : json.at("results")) {
            for (const Json& frame : result.at("frames")) {
                const int level = frame.at("level");
                if (level < 0 || level >= AdaptiveQuality::levelCount)
                    throw InputError("{}: there is no level {}.", report.string(), level);
                levels[result.at("method")].push_back(level);
            }
        }
    } catch (const Json::exception& error) {
        throw InputError("{} is not a report of `motion --budget-ms`: {}", report.string(), error.what());
    }
    if (levels.empty()) throw InputError("{} records no levels.", report.string());
    return levels;
}

}  // namespace rl
