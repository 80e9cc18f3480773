#include "cli/commands.hpp"
#include "cli/comparison_flags.hpp"
#include "core/experiment/ineffective_options.hpp"
#include "core/report/result_table.hpp"

namespace rl::cli {

ExitCode compareCommand(CommandLine& line) {
    ScoredRun run;
    run.addArguments(line, "A method or chain to compare; repeat it. Default: five usual ones",
                     {"-o,--output", "DIR", "For the pictures, figure, page and report", true});
    run.addTimedFrames(line);
    FigureFlags figureFlags(line);
    line.example("reflectlab compare room.glb -o out");
    line.example("reflectlab compare car.gltf --floor 0.1 -m ssr:backfaces=off -m ssr:backfaces=shaded -o out");
    line.parse();

    const RenderJob base = run.baseJob();
    const std::vector<RenderJob> jobs = comparedJobs(base, run.methods, run.options.reference.method);
    run.warnOfUnusedOptions(jobs);
    const FigureOptions figure = figureFlags.options(jobs);
    Session session(run.device, line.inputs());
    session.load(jobs.front());
    const ComparisonFolder folder(run.output, jobs, session.inputs());

    const Comparison comparison = compareJobs(session, base, jobs, run.options);
    run.warn(ineffectiveOptions(session, run.request, jobs, comparison, run.options.timing));
    const Table table = resultTable(comparison.results, figure.labels);
    folder.write(run.info(line, session), comparison, table, figure);
    printComparison(comparison, table);
    return ExitCode::success;
}

}  // namespace rl::cli
