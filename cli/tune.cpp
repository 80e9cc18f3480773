#include "core/experiment/tune/tune.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/comparison_flags.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/experiment/engines.hpp"
#include "core/experiment/ineffective_options.hpp"
#include "core/io/files.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/ranking.hpp"
#include "core/report/result_table.hpp"

namespace rl::cli {
namespace {

std::string timeAndError(const Result& result) {
    return fmt::format("{} ms, FLIP {}", msText(result.frameMs()), errorText(result.reflectiveError()));
}

/// A change that made no difference gives a trial that only ties with the one it came from.
bool repeatsEarlierTrial(const Tuning& tuning, size_t index, std::span<const size_t> front) {
    const Result& trial = tuning.trials[index];
    return trial.method != tuning.choice.pick.result.method && std::ranges::any_of(front, [&](size_t other) {
               return other < index && tuning.trials[other].reflectiveError() == trial.reflectiveError();
           });
}

void printTuning(const Tuning& tuning) {
    Table front{{"frame ms", "frame ±", "reflection ms", "FLIP reflective", "Pareto front"}};
    const Table times = timeTable(tuning.trials);
    const std::vector<size_t> onFront = paretoFront(tuning.ranked());
    for (const size_t i : onFront) {
        if (repeatsEarlierTrial(tuning, i, onFront)) continue;
        const auto& time = times.rows[i];
        front.rows.push_back({time[1], time[2], time[3], errorText(tuning.trials[i].reflectiveError()), time[0]});
    }
    front.print();
    if (!tuning.rejected().empty()) fmt::print("\nRuled out by the camera that was not tuned on:\n");
    for (const size_t i : tuning.rejected())
        fmt::print("  {}  {}\n", timeAndError(tuning.trials[i]), tuning.trials[i].method);
    fmt::print("\n{} trials. The reference's own noise is FLIP {}.\nOn a camera that was not tuned on:\n",
               tuning.trials.size(), errorText(tuning.referenceNoise));
    for (const auto& [role, finalist] :
         {std::pair("best default", &tuning.choice.bestDefault), {"pick", &tuning.choice.pick}}) {
        fmt::print("  {:14}{}  {}{}\n", role, timeAndError(finalist->result), finalist->result.method,
                   finalist->fits ? "" : "  (misses the limit on some camera)");
    }
}

/// The limit is on the whole frame, so that is what is plotted.
Plot tuningPlot(const Tuning& tuning) {
    Plot plot = tradeOffPlot(tuning.trials);
    plot.series.front() = tradeOffPlot(tuning.ranked()).series.front();
    return plot;
}

/// Puts each start under the engine's preset. --preset names an engine too, where no method is given.
void keepToEngine(std::string engine, ScoredRun& run) {
    for (const std::string& preset : presetsOf(run.request)) {
        if (engine.empty() && run.methods.empty() && findEngine(preset) != nullptr) engine = preset;
    }
    if (engine.empty()) return;
    const std::string_view name = engineNames()[choose("--engine", engine, engineNames())];
    const std::vector<std::string>& chains = findEngine(name)->chains;
    for (size_t i = 0, count = run.methods.empty() ? chains.size() : 0; i < count; ++i)
        run.methods.push_back(MethodSpec::parse(chains[i]));
    for (MethodSpec& method : run.methods) {
        if (!std::ranges::contains(chains, method.chainText())) {
            throw InputError("{} has no chain {}. It has {}.", name, method.chainText(),
                             alternatives(std::vector<std::string_view>(chains.begin(), chains.end())));
        }
        const Overrides own = method.options;
        method = MethodSpec::parse(fmt::format("{}@{}", method.chainText(), name));
        method.options = own;
    }
}

/// Nothing unless the method is under an engine's preset.
std::string engineSettingsText(const MethodSpec& method, std::string_view lineStart) {
    const Engine* engine = findEngine(method.preset);
    if (engine == nullptr) return "";
    std::string text = fmt::format("\n{}In {}:\n", lineStart, engine->name);
    for (const auto& [name, value] : engine->settingsFor(method))
        text += fmt::format("{}  {} = {}\n", lineStart, name, value);
    return text;
}

}  // namespace

ExitCode tuneCommand(CommandLine& line) {
    ScoredRun run;
    TuneOptions options;
    std::optional<double> budgetMs;
    std::optional<double> maxError;
    std::filesystem::path report;
    std::filesystem::path plot;
    std::string engine;
    line.number({"--budget-ms", "MS", "Find the lowest error within this frame time"}, budgetMs, 0.001, 1e6);
    line.number({"--max-error", "FLIP", "Find the fastest frame within this error on reflective pixels"}, maxError,
                0.0001, 1.0);
    run.addArguments(line, "A chain to start from, whose options stay fixed; repeat it. Default: nine usual ones",
                     {"-o,--output", "FILE", "The config to write, for --config. Default: print it"});
    run.addTimedFrames(line);
    line.text({"--engine", "NAME", "Keep to what this engine offers, and give the result as its settings", false,
               engineNames()},
              engine);
    line.number({"--trials", "N", "Settings to try. Default: 40"}, options.trials, 1, 1000);
    line.text({"--held-out", "CAMERA", "The camera that checks the pick. Default: one beside --camera"},
              options.heldOutCamera);
    line.report("Every trial, as JSON", report);
    line.text({"--plot", "FILE", "Every trial's time and error, as SVG"}, plot);
    line.example("reflectlab tune room.glb --budget-ms 4 -o tuned.toml");
    line.example("reflectlab tune room.glb --engine godot-4 --budget-ms 4");
    line.parse();
    if (budgetMs.has_value() == maxError.has_value()) throw InputError("give either --budget-ms or --max-error.");
    options.goal =
        budgetMs ? TuneGoal{TuneGoal::Limit::time, *budgetMs} : TuneGoal{TuneGoal::Limit::error, maxError.value_or(0)};
    keepToEngine(engine, run);
    options.starts = run.methods;
    options.measuring = run.options;

    const RenderJob base = run.baseJob();
    const std::vector<RenderJob> starts = comparedJobs(base, startingMethods(run.methods));
    run.warnOfUnusedOptions(starts);
    Session session(run.device, line.inputs());
    session.load(base);
    prepareOutputs({run.output, report, plot}, session.inputs());
    const Tuning tuning = tune(session, base, options);
    run.warn(ineffectiveOptions(session, run.request, starts, {tuning.trials}, run.options.timing));

    const bool prints = report != standardOutput;
    if (prints) printTuning(tuning);
    reportBusyMachine(tuning.trials);
    if (!report.empty()) writeTuningReport(report, run.info(line, session), tuning, options.goal, session.inputs());
    if (!plot.empty()) writeFile(plot, tuningPlot(tuning).svg(), session.inputs());
    const Finalist& pick = tuning.choice.pick;
    if (!pick.fits) {
        log::write(log::Level::error, "nothing that was tried meets the limit, so no config is written.");
        return ExitCode::different;
    }
    const std::string config =
        configText(base.with(pick.method), run.request.options,
                   fmt::format("Tuned on {}: {}.", session.device().info().renderer, timeAndError(pick.result)));
    if (!run.output.empty()) writeFile(run.output, config + engineSettingsText(pick.method, "# "), session.inputs());
    if (prints && run.output.empty() && findEngine(pick.method.preset) == nullptr) fmt::print("\n{}", config);
    if (prints) fmt::print("{}", engineSettingsText(pick.method, ""));
    return ExitCode::success;
}

}  // namespace rl::cli
