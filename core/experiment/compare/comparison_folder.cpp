#include "core/experiment/compare/comparison_folder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/log.hpp"
#include "core/base/parallel.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/insets.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/result_files.hpp"
#include "core/report/result_table.hpp"

namespace rl {
namespace {

std::string referenceFile(size_t index) {
    return index == 0 ? "reference.png" : fmt::format("reference-{}.png", index + 1);
}

Image8 noiseMapOf(const Reference& reference) {
    Image8 map;
    std::ignore = reference.score(reference.half, &map);
    return map;
}

Image8 comparisonFigure(const RunInfo& run, const Comparison& comparison, const Image8& noiseMap,
                        const FigureOptions& options) {
    const Reference& reference = comparison.references.front();
    std::vector<Panel> panels;
    std::vector<const Image8*> images{&reference.image};
    for (size_t i = 0; i < comparison.results.size(); ++i) {
        const Result& result = comparison.results[i];
        const Contender& contender = comparison.contenders[i];
        panels.push_back({i < options.labels.size() ? options.labels[i] : result.method,
                          {msText(result.frameMs()) + " ms", fmt::format("FLIP {:.3f}", result.reflectiveError())},
                          &contender.image,
                          &contender.errorMap,
                          contender.reference == 0 ? "error" : "error against its own reference"});
        images.push_back(&contender.image);
    }
    panels.push_back(
        {"reference",
         {fmt::format("{} rays", reference.rays), fmt::format("noise {:.3f}", reference.noise.flipReflective)},
         &reference.image,
         &noiseMap,
         "noise"});

    FigureStyle style = options.style;
    const bool oneSize =
        std::ranges::all_of(images, [&](const Image8* image) { return image->size() == reference.image.size(); });
    if (style.insets.empty() && oneSize) style.insets = chooseInsets(images, options.chosenInsets);
    if (style.caption.empty()) {
        style.caption = {
            fmt::format("{}, {} × {}. Time per frame on {}.", std::filesystem::path(run.scene).filename().string(),
                        reference.image.width, reference.image.height, run.device.renderer),
            fmt::format("FLIP is the mean over {} pixels, against the ray-traced reference. Lower is better.",
                        reference.mask.values.empty() ? "all" : "reflective")};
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

ComparisonFolder::ComparisonFolder(std::filesystem::path folder, std::span<const RenderJob> jobs)
    : folder_(std::move(folder)), files_(methodStems(jobs)) {
    std::vector<std::string> files{"figure.png", referenceFile(0)};
    for (std::string& file : files_) files.push_back(file += ".png");
    prepareFolder(folder_, files);
}

void ComparisonFolder::write(const RunInfo& run, const Comparison& comparison, const Table& table,
                             const FigureOptions& figure) const {
    const Image8 noiseMap = noiseMapOf(comparison.references.front());
    ViewerPage page = resultPage(run, comparison.results, table);
    page.summary = referenceSummary(comparison);
    page.opening = paretoFront(comparison.results).back();
    page.plots = {tradeOffPlot(comparison.results).svg()};

    std::vector<ViewerPicture> references(comparison.references.size());
    std::vector<std::function<void()>> tasks{
        [&] { writeImage(folder_ / "figure.png", comparisonFigure(run, comparison, noiseMap, figure)); }};
    for (size_t i = 0; i < references.size(); ++i) {
        tasks.emplace_back([&, i] {
            references[i] = {"reference", encodeImage(comparison.references[i].image)};
            writeFile(folder_ / referenceFile(i), references[i].png);
        });
    }
    for (size_t i = 0; i < files_.size(); ++i) {
        tasks.emplace_back([&, i] {
            const auto& picture =
                page.entries[i].picture.emplace(contenderPicture(page.entries[i].name, comparison.contenders[i]));
            writeFile(folder_ / files_[i], picture.png);
        });
    }
    parallelFor(tasks.size(), [&](size_t i) { tasks[i](); });

    page.reference = references.front();
    for (size_t i = 0; i < files_.size(); ++i) {
        if (const size_t own = comparison.contenders[i].reference; own > 0) page.entries[i].reference = references[own];
    }
    writeResultFiles(folder_, page, table, comparison.results, comparisonReport(run, comparison, files_));
    log::info("wrote {} and {}", (folder_ / "figure.png").string(), (folder_ / "index.html").string());
}

std::string referenceSummary(const Comparison& comparison) {
    const Reference& reference = comparison.references.front();
    return fmt::format(
        "Reference: ray traced, {} rays a pixel{}. Its own noise is FLIP {} ({} reflective).{}{}", reference.rays,
        reference.cached ? ", from the cache" : "", errorText(reference.noise.flip),
        errorText(reference.noise.flipReflective),
        reference.mask.values.empty()
            ? " No glossy surface is in view, so all pixels count as reflective; try --floor 0.1."
            : "",
        comparison.references.size() > 1 ? " Variants that change more than reflections have their own." : "");
}

void printComparison(const Comparison& comparison, const Table& table) {
    table.print();
    fmt::print("\n{}\n", referenceSummary(comparison));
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
