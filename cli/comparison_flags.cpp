#include "cli/comparison_flags.hpp"

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/report/figure/insets.hpp"
#include "core/report/means.hpp"
#include "core/report/result_table.hpp"

namespace rl::cli {

void ScoredRun::addArguments(CommandLine& line, const std::string& methodHelp,
                             const CommandLine::Argument& outputArgument) {
    addSceneArgument(line, request.scene);
    addFlags(line, methodHelp, outputArgument);
}

void ScoredRun::addFlags(CommandLine& line, const std::string& methodHelp,
                         const CommandLine::Argument& outputArgument) {
    line.repeated({"-m,--method", "METHOD", methodHelp},
                  [this](const std::string& text) { methods.push_back(MethodSpec::parse(text)); });
    line.text(outputArgument, output);
    addOptionFlags(line, request.options);
    addDeviceFlags(line, device);
    line.once({"--reference", "METHOD",
               "raytraced scores the reflections alone, and pathtraced all light. Default: raytraced", false,
               referenceMethods},
              [this](const std::string& name) {
                  options.reference.method = referenceMethods[choose("--reference", name, referenceMethods)];
              });
    line.number({"--reference-rays", "N", "Rays a pixel for the reference. Default: until it is clean, within a limit"},
                options.reference.rays, 2, 8192);
    line.once({"--cache", "DIR", "Where references are kept, or off. Default: ~/.cache/reflectlab/references"},
              [this](const std::string& folder) {
                  options.reference.cacheFolder = lowercase(folder) == "off" ? "" : folder;
              });
}

void ScoredRun::addTimedFrames(CommandLine& line) {
    line.number({"--frames", "N", "Rounds, each of which times a frame of every method. Default: by their speed"},
                options.timing.frames, 1, 10000);
}

void ScoredRun::warn(const std::vector<std::string>& sentences) {
    for (const std::string& sentence : sentences) log::warning("{}", warnings.emplace_back(sentence));
}

void ScoredRun::warnOfUnusedOptions(std::span<const RenderJob> jobs) {
    warn(unusedFlags(request, jobs, true));
    for (const Override& option : request.options.config) {
        if (methods.empty() && findOption(option.key) == findOption("method"))
            warn({fmt::format("{}: the method has no effect here. Give -m {}.", option.source, option.value)});
    }
}

ComparisonFlags::ComparisonFlags(CommandLine& line, CompareOptions& measuring) {
    static const std::vector<std::string_view> layouts{"grid", "wipe"};
    line.once({"--layout", "NAME", "Of the figure: grid or wipe. Default: grid", false, layouts},
              [this](const std::string& name) {
                  options_.layout = static_cast<FigureOptions::Layout>(choose("--layout", name, layouts));
              });
    line.texts({"--inset", "X,Y,SIZE", "A region to enlarge, in pixels; or X,Y,WIDTH,HEIGHT"}, insets_);
    line.number({"--insets", "N", "Without --inset, how many to choose where methods disagree. Default: 2"},
                options_.chosenInsets, 0, 6);
    line.number({"--columns", "N", "Panels in a row of the grid"}, options_.style.columns, 1, 32);
    line.number({"--figure-width", "PIXELS", "The width of figure.png"}, options_.style.width, 320, 16384);
    line.texts({"--label", "TEXT", "A method's title in the figure and the tables, in the order of the methods"},
               labels);
    line.texts({"--caption", "TEXT", "A line at the foot of the figure, in place of the usual ones"},
               options_.style.caption);
    static const std::vector<std::string_view> metrics{"ssim", "relmse"};
    line.repeated(
        {"--metrics", "NAMES", "Further columns, with commas: ssim, or relmse for the relative MSE", false, metrics},
        [&measuring](const std::string& names) {
            for (const std::string& name : split(names, ','))
                (choose("--metrics", name, metrics) == 0 ? measuring.ssim : measuring.relativeMse) = true;
        });
    line.flag("--json", "Print the report, in place of the table", json_);
}

FigureOptions ComparisonFlags::figure(std::span<const RenderJob> jobs) const {
    if (labels.size() > jobs.size())
        throw InputError("there are {} labels for {} methods.", labels.size(), jobs.size());
    if (options_.layout == FigureOptions::Layout::wipe && (!insets_.empty() || options_.style.columns > 0))
        log::warning("--inset and --columns have no effect on --layout wipe.");
    ivec2 smallest = jobs.front().settings.size("size");
    for (const RenderJob& job : jobs) smallest = min(smallest, job.settings.size("size"));
    FigureOptions options = options_;
    for (const std::string& text : insets_) options.style.insets.push_back(parseInset(text, smallest));
    return options;
}

void ComparisonFlags::print(const Json& report, const Comparison& comparison, const Table& table,
                            bool withMeans) const {
    std::vector<Table> tables = tablesByGroup(table);
    if (withMeans) tables.push_back(meansTable(meansOverGroups(comparison.results)));
    if (json_) {
        fmt::print("{}", jsonText(report));
    } else {
        for (const Table& part : tables) {
            part.print();
            fmt::print("\n");
        }
        fmt::print("{}\n", referenceSummary(comparison));
    }
    warnOfDoubtfulScores(comparison);
}

}  // namespace rl::cli
