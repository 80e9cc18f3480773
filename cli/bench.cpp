#include "cli/commands.hpp"
#include "cli/single_job.hpp"
#include "core/base/progress.hpp"
#include "core/report/table.hpp"

namespace rl::cli {
namespace {

void printTimes(const Result& result) {
    Table passes{{"pass", "ms", "%"}};
    const double frameMs = result.frameMs();
    for (const PassTime& pass : result.passes()) {
        passes.rows.push_back(
            {pass.name, fmt::format("{:.3f}", pass.ms), fmt::format("{:.1f}", 100 * pass.ms / frameMs)});
    }
    passes.print();
    fmt::print("\n{}: {} ms a frame (median of {}; quartiles {} to {}, range {} to {})\n", result.method,
               msText(frameMs), result.frames.size(), msText(result.frameQuantileMs(0.25)),
               msText(result.frameQuantileMs(0.75)), msText(result.frameQuantileMs(0)),
               msText(result.frameQuantileMs(1)));
    const auto span = [](Interval interval) {
        return fmt::format("{} to {}", msText(interval.low), msText(interval.high));
    };
    if (const auto reflectionMs = result.reflectionMs()) {
        fmt::print("Reflections take {} ms of it", msText(*reflectionMs));
        if (result.frames.size() > 1) {
            fmt::print(" (intervals: frame {}, reflections {})", span(result.frameInterval()),
                       span(result.reflectionInterval()));
        }
        fmt::print("\n\n");
    } else {
        fmt::print("The reflections are timed as part of view/opaque\n\n");
    }

    Table setup{{"once", "ms"}};
    for (const PassTime& work : result.setup) setup.rows.push_back({work.name, fmt::format("{:.1f}", work.ms)});
    setup.print();
}

}  // namespace

ExitCode benchCommand(CommandLine& line) {
    SingleJob run;
    int frames = 20;
    line.number({"--frames", "N", "Frames timed after the warm-up. Default: 20"}, frames, 1, 100000);
    run.addArguments(line, false);
    line.example("reflectlab bench room.glb -m ssr --size 1920x1080 --frames 100 --report times.json");
    line.parse();

    Session session(run.device, line.inputs());
    Shot shot = run.prepare(session, makeJob(run.request, run.method));
    {
        Progress progress("Timing");
        shot.bench(frames, [&](double done) { progress.update(done); });
    }
    const Result result = shot.result();
    run.write(line, session, shot, result);
    printTimes(result);
    return ExitCode::success;
}

}  // namespace rl::cli
