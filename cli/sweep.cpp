#include "core/experiment/compare/sweep.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/comparison_flags.hpp"
#include "core/experiment/ineffective_options.hpp"
#include "core/report/result_table.hpp"

namespace rl::cli {

ExitCode sweepCommand(CommandLine& line) {
    ScoredRun run;
    run.options.timing.msPerJob = 1000;  // Variants of one method differ by less than methods do.
    std::vector<SweepAxis> axes;
    line.repeated({"--vary", "KEY=VALUES", "A list, or a range: off,shaded or 1..4 or 0..1:0.25 or 16..256:x2", true},
                  [&](const std::string& text) { axes.push_back(SweepAxis::parse(text)); });
    run.addArguments(line, "A method or chain to vary; repeat it. Default: the option 'method'",
                     {"-o,--output", "DIR", "For the table, plot, contact sheet and page", true});
    run.addTimedFrames(line);
    ComparisonFlags flags(line, run.options);
    line.example(
        "reflectlab sweep room.glb -m ssr+baked-probe --vary steps=16..256:x2 --vary backfaces=off,shaded -o out");
    line.parse();

    const bool methodsGiven = !run.methods.empty();
    if (!methodsGiven) run.methods.push_back(makeJob(run.request, std::nullopt).method);
    const RenderJob base = run.baseJob();
    const std::vector<RenderJob> jobs = sweptJobs(base, run.methods, axes);
    run.warn(unusedFlags(run.request, jobs, methodsGiven));
    FigureOptions sheet = flags.figure(jobs);
    if (sheet.style.width == 0 && jobs.size() > 8) sheet.style.width = 3840;
    Session session(run.device, line.inputs());
    session.load(jobs.front());
    const ComparisonFolder folder(run.output, methodStems(jobs), session.inputs());

    Comparison comparison = compareJobs(session, base, jobs, run.options);
    for (size_t i = 0; i < flags.labels.size(); ++i) comparison.results[i].label = flags.labels[i];
    run.warn(ineffectiveOptions(session, run.request, jobs, comparison, run.options.timing));
    const size_t row = axes.back().values.size();
    if (sheet.style.columns == 0 && comparison.references.size() == 1 && jobs.size() > row && row >= 3 && row <= 8)
        sheet.style.columns = static_cast<int>(row);
    sheet.plots = sweepPlots(jobs, comparison.results, axes);
    const Json report = folder.write(run.info(line, session), comparison, sweepTable(jobs, comparison.results), sheet);
    flags.print(report, comparison, resultTable(comparison.results));
    return ExitCode::success;
}

}  // namespace rl::cli
