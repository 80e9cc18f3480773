#include "cli/commands.hpp"
#include "cli/single_job.hpp"
#include "core/base/progress.hpp"
#include "core/io/files.hpp"
#include "core/report/table.hpp"

namespace rl::cli {
namespace {

/// "950", "12.3k", "4.56M". Nothing for none.
std::string countText(uint64_t count) {
    if (count < 1000) return count == 0 ? "" : std::to_string(count);
    constexpr std::string_view prefixes = "kMGTPE";
    double scaled = static_cast<double>(count) / 1000;
    size_t prefix = 0;
    for (; scaled >= 999.5; ++prefix) scaled /= 1000;
    return fmt::format("{:.3g}{}", scaled, prefixes[prefix]);
}

Table passTable(const Result& result) {
    Table table{{"pass", "ms", "%", "cpu ms"}};
    for (const WorkField& field : workFields) table.columns.emplace_back(field.name);
    for (const PassTime& pass : result.passes()) {
        const double percent = result.frameMs() > 0 ? 100 * pass.ms / result.frameMs() : 0;
        table.rows.push_back({pass.name, fmt::format("{:.3f}", pass.ms), fmt::format("{:.1f}", percent),
                              fmt::format("{:.3f}", pass.cpuMs)});
        const auto counted = std::ranges::find(result.work, pass.name, &PassWork::name);
        for (const WorkField& field : workFields)
            table.rows.back().push_back(counted == result.work.end() ? "" : countText(counted->work.*field.count));
    }
    return table;
}

void printTimes(const Result& result) {
    passTable(result).withoutEmptyColumns().print();
    const double frameMs = result.frameMs();
    fmt::print("\n{}: {} ms a frame (median of {}; quartiles {} to {}, range {} to {})\n", result.method,
               msText(frameMs), result.frames.size(), msText(result.frameQuantileMs(0.25)),
               msText(result.frameQuantileMs(0.75)), msText(result.frameQuantileMs(0)),
               msText(result.frameQuantileMs(1)));
    if (result.cpuBound())
        fmt::print("It is bound by the processor, which takes {} ms to issue it\n", msText(result.cpuMs()));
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
    shot.countWork();
    const Result result = shot.result();
    run.write(line, session, shot, result);
    if (run.report != standardOutput) printTimes(result);
    return ExitCode::success;
}

}  // namespace rl::cli
