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
#include "core/report/video.hpp"

namespace rl {
namespace {

std::string flickerText(const Unsteadiness& change) { return fmt::format("{:.5f}", change.flicker); }
std::string poppingText(const Unsteadiness& change) { return fmt::format("{:.3f}", 100 * change.popping); }

/// The methods', then the reference's.
std::vector<const Sequence*> allSequences(const Motion& motion) {
    std::vector<const Sequence*> all;
    all.reserve(motion.sequences.size());
    for (const Sequence& sequence : motion.sequences) all.push_back(&sequence);
    if (motion.reference) all.push_back(&*motion.reference);
    return all;
}

/// One frame of every sequence, labelled, in panels of at most `panelWidth` and a picture of at most `widest`.
Image8 labelledFrame(const RunInfo& run, const Motion& motion, std::span<const Image8> pictures, int panelWidth,
                     int widest) {
    std::vector<Panel> panels;
    for (size_t i = 0; i < pictures.size(); ++i) {
        const bool isMethod = i < motion.results.size();
        panels.push_back({isMethod ? motion.results[i].name() : "reference", {}, &pictures[i]});
        if (isMethod && motion.reference)
            panels.back().figures = {"flicker " + flickerText(motion.sequences[i].overall)};
    }
    const int columns = naturalColumns(panels.size(), pictures[0].size());
    return gridFigure(panels, {.width = std::min(columns * std::clamp(pictures[0].width, 320, panelWidth), widest),
                               .columns = columns,
                               .caption = runCaption(run, ivec2(0), motion.omissions)})
        .finish();
}

void writeGifs(const std::filesystem::path& folder, const RunInfo& run, const Motion& motion, double fps,
               const ProtectedInputs& inputs) {
    const std::vector<const Sequence*> sequences = allSequences(motion);
    std::vector<Image8> together(sequences[0]->previews.size());
    parallelFor(together.size(), [&](size_t frame) {
        std::vector<Image8> pictures;
        pictures.reserve(sequences.size());
        for (const Sequence* sequence : sequences) pictures.push_back(sequence->previews[frame]);
        together[frame] = labelledFrame(run, motion, pictures, 480, 1440);
    });
    std::vector<std::pair<std::string, std::span<const Image8>>> gifs{{"motion", together}};
    for (const Sequence* sequence : sequences) gifs.emplace_back(sequence->stem, sequence->previews);
    parallelFor(gifs.size(),
                [&](size_t i) { writeGif(folder / (gifs[i].first + ".gif"), gifs[i].second, fps, inputs); });
}

/// Videos have the frames' full size, so they are made from the files.
void writeVideos(const std::filesystem::path& folder, const RunInfo& run, const Motion& motion,
                 const MotionOptions& options, const ProtectedInputs& inputs) {
    const auto frameOf = [&](const Sequence* sequence, size_t index) {
        return std::get<Image8>(
            readPicture(folder / frameFile(sequence->stem, options.frames.first + static_cast<int>(index))));
    };
    const auto write = [&](const std::string& stem, std::function<Image8(size_t)> frame) {
        writeFile(folder / (stem + '.' + options.video),
                  encodeVideo({options.video, options.fps, options.frames.count(), std::move(frame)}), inputs);
    };
    const std::vector<const Sequence*> sequences = allSequences(motion);
    for (const Sequence* sequence : sequences) write(sequence->stem, std::bind_front(frameOf, sequence));
    write("motion", [&](size_t index) {
        std::vector<Image8> pictures;
        pictures.reserve(sequences.size());
        for (const Sequence* sequence : sequences) pictures.push_back(frameOf(sequence, index));
        return labelledFrame(run, motion, pictures, 1920, 3840);
    });
}

/// The page holds the frames themselves if they are small enough for a browser, and otherwise their previews as JPEG.
void addFrames(const std::filesystem::path& folder, const Motion& motion, const FrameRange& frames, ViewerPage& page) {
    constexpr uintmax_t budget = 80 << 20;
    const std::vector<const Sequence*> sequences = allSequences(motion);
    const auto fileOf = [&](size_t i, size_t index) {
        return folder / frameFile(sequences[i]->stem, frames.first + static_cast<int>(index));
    };
    uintmax_t bytes = 0;
    for (size_t i = 0; i < sequences.size(); ++i) {
        for (size_t index = 0; index < frames.count(); ++index) bytes += file_size(fileOf(i, index));
    }
    if (bytes > budget) page.summary += " The page holds smaller, lossy copies of the frames.";
    for (size_t i = 0; i < sequences.size(); ++i) {
        const bool isMethod = i < page.entries.size();
        ViewerPicture& picture =
            isMethod ? page.entries[i].picture.emplace(page.entries[i].name) : page.reference.emplace("reference");
        picture.frames.resize(frames.count());
        parallelFor(frames.count(), [&](size_t index) {
            picture.frames[index] =
                bytes > budget ? encodeImage(sequences[i]->previews[index], ".jpg") : readFile(fileOf(i, index));
        });
    }
}

/// A line for each method, of `value(method, frame)`.
Plot framePlot(const Motion& motion, const FrameRange& frames, std::string label,
               const std::function<double(size_t, size_t)>& value, bool onlyMeasuredHere) {
    Plot plot{"Frame", std::move(label)};
    for (size_t i = 0; i < motion.results.size(); ++i) {
        if (onlyMeasuredHere && !motion.results[i].measuredHere()) continue;
        PlotSeries& line = plot.series.emplace_back(PlotSeries{motion.results[i].name(), PlotSeries::Style::line});
        for (size_t frame = 0; frame < frames.count(); ++frame)
            line.points.push_back({frames.first + static_cast<double>(frame), value(i, frame)});
    }
    return plot;
}

std::vector<std::string> motionPlots(const Motion& motion, const MotionOptions& options) {
    const auto plot = [&](const char* label, const auto& value, bool onlyMeasuredHere = false) {
        return framePlot(motion, options.frames, label, value, onlyMeasuredHere);
    };
    const auto& sequences = motion.sequences;
    std::vector<std::string> plots;
    if (!sequences[0].levels.empty())
        plots.push_back(
            plot("Quality level", [&](size_t i, size_t frame) { return sequences[i].levels[frame]; }, true).svg());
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
        plot("Frame time (ms)", [&](size_t i, size_t frame) { return totalMs(motion.results[i].frames[frame]); }, true);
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
        if (motion.sequences[i].overall.popping == 0) steady.push_back(motion.results[i].name());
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
        if (motion.reference) {
            entry["error"].update(stabilityJson(sequence.overall));
            entry["settling_frames"] = sequence.settlingFrames;
        }
        for (size_t index = 0; index < options.frames.count(); ++index) {
            const int number = options.frames.first + static_cast<int>(index);
            Json frame{{"frame", number}, {"image", frameFile(sequence.stem, number)}};
            if (motion.results[i].measuredHere()) frame["ms"] = totalMs(motion.results[i].frames[index]);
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
    for (const char* column : {"slowest ms", "flicker", "drain", "popping %"}) table.best[column] = Table::Best::lowest;
    if (motion.reference)
        table.columns.insert(table.columns.end(),
                             {"FLIP reflective", "flicker", "drain", "popping %", "frames to settle"});
    for (size_t i = 0; i < motion.results.size(); ++i) {
        const Result& result = motion.results[i];
        const Unsteadiness& change = motion.sequences[i].overall;
        auto& row = table.rows[i];
        row.push_back(result.measuredHere() ? msText(result.frameQuantileMs(1)) : "");
        if (!result.error) continue;
        row.insert(row.end(),
                   {errorText(result.error->flipReflective), flickerText(change), fmt::format("{:.5f}", change.drain),
                    poppingText(change), std::to_string(motion.sequences[i].settlingFrames)});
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
    if (!options.video.empty()) writeVideos(folder, run, motion, options, inputs);
    const Table table = motionTable(motion);
    ViewerPage page = resultPage(run, motion.results, table);
    page.summary = motionSummary(motion);
    if (motion.reference) page.summary += worstFrameSummary(motion);
    page.plots = motionPlots(motion, options);
    for (size_t i = 0; motion.reference && i < motion.sequences.size(); ++i) {
        const Sequence& sequence = motion.sequences[i];
        const int frame = options.frames.first + static_cast<int>(sequence.worstFrame);
        page.entries[i].frame = sequence.worstFrame;
        page.entries[i].notes.push_back(fmt::format("It opens at {}, frame {} ({}).", page.entries[i].name, frame,
                                                    sequence.overall.popping > 0 ? "pops most" : "highest error"));
    }
    page.firstFrame = options.frames.first;
    page.framesPerSecond = options.fps;
    addFrames(folder, motion, options.frames, page);
    writeResultFiles(folder, page, table, motion.results, motionReport(run, motion, options), inputs);
    log::info("wrote {} and {}", (folder / "motion.gif").string(), (folder / "index.html").string());
}

std::map<std::string, std::map<int, int>> readLevels(const std::filesystem::path& report) {
    std::map<std::string, std::map<int, int>> levels;
    try {
        const Json json = Json::parse(readFile(report));
        for (const Json& result : json.at("results")) {
            if (result.contains("source")) continue;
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
