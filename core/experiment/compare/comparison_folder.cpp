#include "core/experiment/compare/comparison_folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/log.hpp"
#include "core/base/parallel.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/caption.hpp"
#include "core/report/figure/insets.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/ranking.hpp"
#include "core/report/result_files.hpp"
#include "core/report/result_table.hpp"

namespace rl {
namespace {

std::string referenceFile(size_t index) {
    return index == 0 ? "reference.png" : fmt::format("reference-{}.png", index + 1);
}

std::string referenceTitle(const Reference& reference) {
    return reference.result.group.empty() ? "reference" : "reference, " + reference.result.group;
}

/// For each group, the plot on which its results differ most clearly, then the other one.
std::vector<std::string> comparisonPlots(const Comparison& comparison) {
    std::vector<std::string> plots;
    for (const Reference& reference : comparison.references) {
        const std::string& group = reference.result.group;
        std::vector<Result> members = comparison.results;
        std::erase_if(members, [&](const Result& result) { return result.group != group; });
        const TimeAxis first = clearestTimeAxis(members);
        for (const TimeAxis axis : {first, first == TimeAxis::frame ? TimeAxis::reflections : TimeAxis::frame})
            plots.push_back(tradeOffPlot(comparison.results, axis, group).svg());
    }
    return plots;
}

Image8 noiseMapOf(const Reference& reference) {
    Image8 map;
    std::ignore = reference.score(reference.half, &map);
    return map;
}

Panel contenderPanel(const std::string& title, const Result& result, const Contender& contender) {
    const auto reflectionMs = result.reflectionMs();
    const std::string reach =
        result.frames.size() < 2 ? "" : " ± " + msText(result.frameInterval().reachFrom(result.frameMs()));
    const std::string frame = fmt::format("frame {}{} ms", msText(result.frameMs()), reach);
    return {title,
            {reflectionMs ? fmt::format("reflections {} ms", msText(*reflectionMs)) : "reflections not timed apart",
             frame, fmt::format("FLIP {:.3f}", result.reflectiveError())},
            &contender.image,
            &contender.errorMap,
            "error"};
}

/// Each group's panels are followed by its reference's.
Image8 comparisonFigure(const RunInfo& run, const Comparison& comparison, const FigureOptions& options) {
    std::vector<Image8> noiseMaps(comparison.references.size());
    std::ranges::transform(comparison.references, noiseMaps.begin(), noiseMapOf);
    std::vector<Panel> panels;
    std::vector<const Image8*> images;
    for (size_t group = 0; group < comparison.references.size(); ++group) {
        const Reference& own = comparison.references[group];
        images.push_back(&own.image);
        for (size_t i = 0; i < comparison.results.size(); ++i) {
            if (comparison.contenders[i].reference != group) continue;
            const Result& result = comparison.results[i];
            panels.push_back(contenderPanel(i < options.labels.size() ? options.labels[i] : result.method, result,
                                            comparison.contenders[i]));
            images.push_back(panels.back().image);
        }
        panels.push_back({referenceTitle(own),
                          {fmt::format("{} rays", own.rays), fmt::format("noise {:.3f}", own.noise.flipReflective)},
                          &own.image,
                          &noiseMaps[group],
                          "noise"});
    }

    const Reference& reference = comparison.references.front();
    FigureStyle style = options.style;
    const bool oneSize =
        std::ranges::all_of(images, [&](const Image8* image) { return image->size() == reference.image.size(); });
    if (style.insets.empty() && oneSize) style.insets = chooseInsets(images, options.chosenInsets);
    if (comparison.references.size() > 1 && style.columns == 0 && panels.size() <= 8 * noiseMaps.size())
        style.columns = static_cast<int>(panels.size() / noiseMaps.size());
    if (style.caption.empty()) {
        style.caption = runCaption(run, oneSize ? reference.image.size() : ivec2(0), comparison.omissions);
        style.caption.insert(style.caption.begin() + 1,
                             fmt::format("FLIP is the mean over {} pixels, against the {}-traced reference{}. "
                                         "Lower is better.",
                                         reference.mask.values.empty() ? "all" : "reflective", reference.whatIsTraced(),
                                         noiseMaps.size() > 1 ? " that follows each group" : ""));
    }
    return options.layout == FigureOptions::Layout::wipe ? wipeFigure(panels, style) : gridFigure(panels, style);
}

ViewerPicture contenderPicture(const std::string& label, const Contender& contender) {
    ViewerPicture picture{label, encodeImage(contender.image), {{"Error", encodeImage(contender.errorMap), {}, true}}};
    for (const auto& [name, aov] : contender.inspection.aovs) {
        picture.overlays.push_back({name == "method" ? "Which method answered" : "Why the SSR ray ended",
                                    encodeImage(aov.preview), aov.shares});
    }
    return picture;
}

Json comparisonReport(const RunInfo& run, const Comparison& comparison, std::span<const std::string> files) {
    Json report = makeReport(run, comparison.results);
    addStandings(report, comparison.results);
    for (size_t i = 0; i < comparison.results.size(); ++i) {
        report["results"][i]["image"] = files[i];
        report["results"][i]["reference_image"] = referenceFile(comparison.contenders[i].reference);
    }
    for (size_t i = 0; i < comparison.references.size(); ++i) {
        const Reference& reference = comparison.references[i];
        Result result = reference.result;
        result.image = referenceFile(i);
        result.error = Score{};
        Json entry = toJson(result);
        entry["reference"] = {
            {"rays", reference.rays},
            {"noise", {{"flip", reference.noise.flip}, {"flip_reflective", reference.noise.flipReflective}}},
            {"converged", comparison.converged(i)},
            {"cached", reference.cached}};
        report["results"].push_back(entry);
    }
    return report;
}

}  // namespace

ComparisonFolder::ComparisonFolder(std::filesystem::path folder, std::span<const RenderJob> jobs,
                                   const ProtectedInputs& inputs)
    : folder_(std::move(folder)), files_(methodStems(jobs)), inputs_(&inputs) {
    std::vector<std::string> files{"figure.png", referenceFile(0)};
    for (std::string& file : files_) files.push_back(file += ".png");
    prepareFolder(folder_, files, *inputs_);
}

void ComparisonFolder::write(const RunInfo& run, const Comparison& comparison, const Table& table,
                             const FigureOptions& figure) const {
    ViewerPage page = resultPage(run, comparison.results, table);
    page.summary = referenceSummary(comparison);
    page.opening = std::ranges::min(paretoFront(comparison.results), {}, [&](size_t i) {
        return std::pair(comparison.contenders[i].reference, comparison.results[i].reflectiveError());
    });
    page.plots = comparisonPlots(comparison);
    for (size_t group = 1; group < comparison.references.size(); ++group)
        writeFile(folder_ / fmt::format("plot-{}.svg", group + 1), page.plots[2 * group], *inputs_);
    std::erase_if(page.plots, [](const std::string& svg) { return !svg.contains("<circle"); });

    std::vector<ViewerPicture> references(comparison.references.size());
    std::vector<std::function<void()>> tasks{
        [&] { writeImage(folder_ / "figure.png", comparisonFigure(run, comparison, figure), *inputs_); }};
    for (size_t i = 0; i < references.size(); ++i) {
        tasks.emplace_back([&, i] {
            references[i] = {referenceTitle(comparison.references[i]), encodeImage(comparison.references[i].image)};
            writeFile(folder_ / referenceFile(i), references[i].png, *inputs_);
        });
    }
    for (size_t i = 0; i < files_.size(); ++i) {
        tasks.emplace_back([&, i] {
            const auto& picture =
                page.entries[i].picture.emplace(contenderPicture(page.entries[i].name, comparison.contenders[i]));
            writeFile(folder_ / files_[i], picture.png, *inputs_);
        });
    }
    parallelFor(tasks.size(), [&](size_t i) { tasks[i](); });

    page.reference = references.front();
    for (size_t i = 0; i < files_.size(); ++i) {
        if (const size_t own = comparison.contenders[i].reference; own > 0) page.entries[i].reference = references[own];
    }
    writeResultFiles(folder_, page, table, comparison.results, comparisonReport(run, comparison, files_), *inputs_);
    log::info("wrote {} and {}", (folder_ / "figure.png").string(), (folder_ / "index.html").string());
}

std::string referenceSummary(const Comparison& comparison) {
    const Reference& reference = comparison.references.front();
    return fmt::format(
        "Reference: {} traced, {} {}s a pixel{}. Its own noise is FLIP {} ({} reflective).{}{}",
        reference.whatIsTraced(), reference.rays, reference.whatIsTraced(), reference.cached ? ", from the cache" : "",
        errorText(reference.noise.flip), errorText(reference.noise.flipReflective),
        reference.mask.values.empty()
            ? " No glossy surface is in view, so all pixels count as reflective; try --floor 0.1."
            : "",
        comparison.references.size() > 1 ? " That is the first group's. Each group has its own, and is ranked apart."
                                         : "");
}

void printComparison(const Comparison& comparison, const Table& table) {
    for (const Table& group : tablesByGroup(table)) {
        group.print();
        fmt::print("\n");
    }
    fmt::print("{}\n", referenceSummary(comparison));
    reportBusyMachine(comparison.results);
    for (size_t i = 0; i < comparison.references.size(); ++i) {
        if (comparison.converged(i)) continue;
        log::warning(
            "the reference's noise is over {:.0f}% of the lowest error, so the lowest errors read high. "
            "--reference-rays {} lowers it.",
            100 * Comparison::noiseShare, 4 * comparison.references[i].rays);
        break;
    }
}

}  // namespace rl
