#include "core/experiment/compare/comparison_folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/log.hpp"
#include "core/base/parallel.hpp"
#include "core/image/color.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/caption.hpp"
#include "core/report/figure/insets.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/means.hpp"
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

Panel contenderPanel(const Result& result, const Contender& contender, bool withSamples) {
    Panel panel{result.name(), {}, &contender.image, &contender.errorMap, "error"};
    if (result.measuredHere()) {
        const auto reflectionMs = result.reflectionMs();
        const std::string reach =
            result.frames.size() < 2 ? "" : " ± " + msText(result.frameInterval().reachFrom(result.frameMs()));
        if (withSamples) panel.figures.push_back(samplesText(result) + " spp");
        panel.figures.push_back(reflectionMs ? fmt::format("reflections {} ms", msText(*reflectionMs))
                                             : "reflections not timed apart");
        panel.figures.push_back(fmt::format("frame {}{} ms", msText(result.frameMs()), reach));
    } else if (!result.frames.empty()) {
        panel.figures.push_back(fmt::format("frame {} ms, as given", msText(result.frameMs())));
    }
    panel.figures.push_back(fmt::format("FLIP {:.3f}", result.reflectiveError()));
    return panel;
}

/// One group's panels, followed by its reference's.
std::vector<Panel> groupPanels(const Comparison& comparison, size_t group, const Image8& noiseMap,
                               const FigureOptions& options) {
    const Reference& reference = comparison.references[group];
    std::vector<Panel> panels;
    std::vector<const Image8*> images{&reference.image};
    for (size_t i = 0; i < comparison.results.size(); ++i) {
        if (comparison.contenders[i].reference != group) continue;
        panels.push_back(
            contenderPanel(comparison.results[i], comparison.contenders[i], samplesDiffer(comparison.results)));
        images.push_back(panels.back().image);
    }
    panels.push_back(
        {referenceTitle(reference),
         {fmt::format("{} rays", reference.rays), fmt::format("noise {:.3f}", reference.noise.flipReflective)},
         &reference.image,
         &noiseMap,
         "noise"});
    const std::vector<Region> insets = chooseInsets(images, options.style.insets.empty() ? options.chosenInsets : 0);
    for (Panel& panel : panels) panel.insets = insets;
    return panels;
}

void writeComparisonFigure(const std::filesystem::path& folder, const RunInfo& run, const Comparison& comparison,
                           const FigureOptions& options, const ProtectedInputs& inputs) {
    std::vector<Image8> noiseMaps(comparison.references.size());
    std::ranges::transform(comparison.references, noiseMaps.begin(), noiseMapOf);
    std::vector<Panel> panels;
    for (size_t group = 0; group < noiseMaps.size(); ++group)
        panels.append_range(groupPanels(comparison, group, noiseMaps[group], options));

    const Reference& reference = comparison.references.front();
    FigureStyle style = options.style;
    const bool oneSize =
        std::ranges::all_of(panels, [&](const Panel& panel) { return panel.image->size() == reference.image.size(); });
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
    writeFigure(folder, "figure",
                options.layout == FigureOptions::Layout::wipe ? wipeFigure(panels, style) : gridFigure(panels, style),
                inputs);
}

/// A picture numbers its methods by their place in its own chain. This gives each one colour throughout the page.
Aov inPageColors(Aov methods, const Comparison& comparison) {
    std::vector<std::string> names{"environment"};
    for (const Contender& contender : comparison.contenders) {
        if (!contender.inspection.aovs.contains("method")) continue;
        for (const Share& share : contender.inspection.aovs.at("method").shares) {
            if (!std::ranges::contains(names, share.name)) names.push_back(share.name);
        }
    }
    const auto bytesOf = [](vec3 color) { return std::array{toByte(color.r), toByte(color.g), toByte(color.b)}; };
    const Image8 before = methods.preview;
    for (Share& share : methods.shares) {
        const auto old = bytesOf(share.color);
        share.color = distinctColor(static_cast<size_t>(std::ranges::find(names, share.name) - names.begin()));
        const auto bytes = bytesOf(share.color);
        for (size_t i = 0; i < before.values.size(); i += 3) {
            if (std::equal(old.begin(), old.end(), &before.values[i]))
                std::ranges::copy(bytes, &methods.preview.values[i]);
        }
    }
    return methods;
}

ViewerPicture contenderPicture(const std::string& label, const Contender& contender, const Comparison& comparison) {
    ViewerPicture picture{label, encodeImage(contender.image), {{"Error", encodeImage(contender.errorMap), {}, true}}};
    for (const auto& [name, aov] : contender.inspection.aovs) {
        const Aov shown = name == "method" ? inPageColors(aov, comparison) : aov;
        picture.overlays.push_back({name == "method"    ? "Which method answered"
                                    : name == "ssr-end" ? "Why the SSR ray ended"
                                                        : name,
                                    encodeImage(shown.preview), shown.shares});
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

ComparisonFolder::ComparisonFolder(std::filesystem::path folder, std::vector<std::string> stems,
                                   const ProtectedInputs& inputs)
    : folder_(std::move(folder)), files_(std::move(stems)), inputs_(&inputs) {
    std::vector<std::string> files = figureFiles("figure");
    files.push_back(referenceFile(0));
    for (std::string& file : files_) files.push_back(file += ".png");
    prepareFolder(folder_, files, *inputs_);
}

Json ComparisonFolder::write(const RunInfo& run, const Comparison& comparison, const Table& table,
                             const FigureOptions& figure) const {
    ViewerPage page = resultPage(run, comparison.results, table);
    page.summary = referenceSummary(comparison);
    page.opening = std::ranges::min(paretoFront(comparison.results), {}, [&](size_t i) {
        return std::pair(comparison.contenders[i].reference, comparison.results[i].reflectiveError());
    });
    page.plots = comparisonPlots(comparison);
    for (size_t group = 1; group < comparison.references.size(); ++group)
        writeFile(folder_ / fmt::format("plot-{}.svg", group + 1), page.plots[2 * group], *inputs_);
    for (const auto& [name, plot] : figure.plots) {
        page.plots.push_back(plot.svg());
        writeFile(folder_ / fmt::format("plot-{}.svg", name), page.plots.back(), *inputs_);
    }
    std::erase_if(page.plots, [](const std::string& svg) { return !svg.contains("<circle"); });

    std::vector<ViewerPicture> references(comparison.references.size());
    std::vector<std::function<void()>> tasks{
        [&] { writeComparisonFigure(folder_, run, comparison, figure, *inputs_); }};
    for (size_t i = 0; i < references.size(); ++i) {
        tasks.emplace_back([&, i] {
            references[i] = {referenceTitle(comparison.references[i]), encodeImage(comparison.references[i].image)};
            writeFile(folder_ / referenceFile(i), references[i].png, *inputs_);
        });
    }
    for (size_t i = 0; i < files_.size(); ++i) {
        tasks.emplace_back([&, i] {
            const auto& picture = page.entries[i].picture.emplace(
                contenderPicture(page.entries[i].name, comparison.contenders[i], comparison));
            writeFile(folder_ / files_[i], picture.png, *inputs_);
        });
    }
    parallelFor(tasks.size(), [&](size_t i) { tasks[i](); });

    page.reference = references.front();
    for (size_t i = 0; i < files_.size(); ++i) {
        if (const size_t own = comparison.contenders[i].reference; own > 0) page.entries[i].reference = references[own];
    }
    Json report = comparisonReport(run, comparison, files_);
    std::optional<Table> summary;
    if (!run.subjects.empty()) {
        const std::vector<RowMeans> means = meansOverGroups(comparison.results);
        report["means"] = toJson(means);
        page.means = summary = meansTable(means);
    }
    writeResultFiles(folder_, page, table, comparison.results, report, *inputs_, summary);
    log::info("wrote {} and {}", (folder_ / "figure.png").string(), (folder_ / "index.html").string());
    return report;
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

void warnOfDoubtfulScores(const Comparison& comparison) {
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
