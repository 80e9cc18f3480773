#include "core/experiment/tune/tune.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/log.hpp"
#include "core/base/progress.hpp"
#include "core/experiment/camera_path.hpp"
#include "core/experiment/engines.hpp"
#include "core/io/files.hpp"
#include "core/options/option_paths.hpp"
#include "core/report/ranking.hpp"

namespace rl {
namespace {

struct TuningView {
    RenderJob job;
    RenderJob exact;  ///< The reference's.
    Reference reference;
    std::map<std::string, double> harms;  ///< `harmElsewhere`, by a result's shared settings.
};

/// Two to tune on, then the one that is held out.
std::array<TuningView, 3> traceViews(Session& session, const RenderJob& base, const RenderJob& common,
                                     const TuneOptions& options) {
    const Scene scene = session.load(base).at(base.settings.number("time"));
    const Camera main = selectCamera(scene, base.settings);
    const std::array cameras{main, nearbyView(scene, main, -20),
                             options.heldOutCamera.empty()
                                 ? nearbyView(scene, main, 15)
                                 : selectCamera(scene, withCamera(base.settings, options.heldOutCamera))};
    Progress progress("References");
    std::array<TuningView, 3> views;
    for (size_t i = 0; i < views.size(); ++i) {
        TuningView& view = views.at(i);
        view.job = base;
        view.job.camera = cameras.at(i);
        view.exact = common;
        view.exact.camera = view.job.camera;
        view.reference = traceReference(session, view.exact, options.measuring.reference, {},
                                        [&](double done) { progress.update((static_cast<double>(i) + done) / 3); });
    }
    return views;
}

/// For each method, the mean error over the views, and the time of the slowest, since a budget holds for each.
std::vector<Result> measureOn(Session& session, std::span<TuningView> views, std::span<const MethodSpec> methods,
                              const TimingOptions& options) {
    std::vector<RenderJob> jobs;
    for (const MethodSpec& method : methods) {
        for (const TuningView& view : views) jobs.push_back(view.job.with(method));
    }
    const std::vector<TimedJob> timed = timeInRounds(session, jobs, options);
    std::vector<Result> results;
    for (size_t first = 0; first < timed.size(); first += views.size()) {
        Result slowest;
        Score mean;
        for (size_t i = 0; i < views.size(); ++i) {
            const auto& [result, image, linear] = timed[first + i];
            TuningView& view = views[i];
            const auto [harm, isNew] = view.harms.try_emplace(result.sharedSettings);
            if (isNew) harm->second = harmElsewhere(session, jobs[first + i], view.exact, view.reference.mask);
            mean.add(view.reference.score(image).charged(harm->second), 1 / static_cast<double>(views.size()));
            if (result.frameMs() >= slowest.frameMs()) slowest = result;
        }
        slowest.error = mean;
        log::debug("{}: {:.2f} ms, FLIP {:.4f}", slowest.method, slowest.frameMs(), mean.flipReflective);
        results.push_back(std::move(slowest));
    }
    return results;
}

std::string tomlValue(const Option& option, const std::string& value) {
    using enum Option::Type;
    if (option.type == boolean || option.type == integer || option.type == number) return value;
    // A JSON string is a TOML string too.
    return Json(withPaths(option.key, value, [](const auto& file) { return std::filesystem::absolute(file); })).dump();
}

}  // namespace

std::vector<size_t> Tuning::rejected() const {
    const auto pick = std::ranges::find(trials, choice.pick.result.method, &Result::method);
    std::vector<size_t> indices;
    for (size_t i = 0; i < trials.size(); ++i) {
        // A trial that dominates the pick was passed over because those like it broke the limit on that camera.
        const bool passedOver = choice.pick.fits && dominates(trials[i], *pick);
        if (passedOver || choice.rejected.contains(trials[i].method)) indices.push_back(i);
    }
    return indices;
}

std::vector<Result> Tuning::ranked() const {
    std::vector<Result> results = trials;
    for (const size_t i : rejected()) results[i].error.reset();
    return results;
}

std::vector<MethodSpec> startingMethods(const std::vector<MethodSpec>& given) {
    if (!given.empty()) return given;
    std::vector<MethodSpec> chains;
    for (const char* text : {"none", "baked-probe", "realtime-probe", "mirror+baked-probe", "sspr+baked-probe",
                             "ssr+baked-probe", "mirror+ssr+baked-probe", "ssr+sdf", "ssr+raytraced"}) {
        chains.push_back(MethodSpec::parse(text));
    }
    return chains;
}

Tuning tune(Session& session, const RenderJob& base, const TuneOptions& options) {
    constexpr size_t finalists = 4;  // Roughly, for the time left.
    const std::vector<MethodSpec> starts = startingMethods(options.starts);
    auto views = traceViews(session, base, commonReferenceJob(base, comparedJobs(base, starts)), options);
    const std::span<TuningView> tunedOn(views.data(), 2);
    const size_t count = std::max(static_cast<size_t>(options.trials), starts.size());
    const TimingOptions quick = options.measuring.timing;
    const auto longer = [&](double factor) { return TimingOptions{quick.frames, factor * quick.msPerJob}; };

    Progress progress("Tuning");
    Tuning tuning{measureOn(session, tunedOn, starts, quick), views[0].reference.noise.flipReflective};
    const auto tryOut = [&](const MethodSpec& method) {
        const auto known = std::ranges::find(tuning.trials, method.text(), &Result::method);
        if (known != tuning.trials.end()) return *known;
        const size_t tried = tuning.trials.size();
        progress.update(static_cast<double>(tried) / static_cast<double>((tried < count ? 1 : 2) * count + finalists),
                        method.text());
        return tuning.trials.emplace_back(measureOn(session, tunedOn, {&method, 1}, quick).front());
    };
    const auto retime = [&](std::span<TuneTrial* const> contenders) {
        std::vector<MethodSpec> methods;
        for (const TuneTrial* trial : contenders) methods.push_back(trial->method);
        const std::vector<Result> results = measureOn(session, tunedOn, methods, longer(3));
        for (size_t i = 0; i < results.size(); ++i) {
            Result& known = *std::ranges::find(tuning.trials, results[i].method, &Result::method);
            known.frames = results[i].frames;
            known.waitedMs = results[i].waitedMs;
            contenders[i]->result = known;
        }
    };
    const auto holdOut = [&](const MethodSpec& method) {
        return measureOn(session, {&views[2], 1}, {&method, 1}, longer(5)).front();
    };
    tuning.choice = searchAndChoose(starts, base.settings, options.goal, count, tryOut, holdOut, retime);
    return tuning;
}

std::string configText(const RenderJob& job, const OptionLayers& given, std::string_view comment) {
    std::map<std::string_view, std::string> values;
    for (const Overrides& layer : {given.preset, given.config, given.flags, job.method.allOptions()}) {
        for (const Override& option : layer) {
            const std::string_view key = findOption(option.key)->key;
            values[key] = job.settings.text(key);
        }
    }
    for (const char* key : {"method", "camera", "eye", "target", "fov", "time"}) values.erase(key);
    std::string text =
        fmt::format("# {}\nmethod = {}\n", comment, tomlValue(*findOption("method"), job.method.chainText()));
    for (const auto& [key, value] : values) text += fmt::format("{} = {}\n", key, tomlValue(*findOption(key), value));
    return text;
}

void writeTuningReport(const std::filesystem::path& file, const RunInfo& run, const Tuning& tuning,
                       const TuneGoal& goal, const ProtectedInputs& inputs) {
    Json report = makeReport(run, tuning.trials);
    addStandings(report, tuning.ranked());
    report["tune"] = {{goal.limit == TuneGoal::Limit::time ? "budget_ms" : "max_error", goal.value},
                      {"met", tuning.choice.pick.fits},
                      {"reference_noise", tuning.referenceNoise},
                      {"front", paretoFront(tuning.ranked())},
                      {"rejected", tuning.rejected()},
                      {"pick", toJson(tuning.choice.pick.result)},
                      {"best_default", toJson(tuning.choice.bestDefault.result)}};
    if (const Engine* engine = findEngine(tuning.choice.pick.method.preset)) {
        Json& named = report["tune"]["engine"] = {{"name", engine->name}};
        for (const auto& [name, value] : engine->settingsFor(tuning.choice.pick.method))
            named["settings"][name] = value;
    }
    writeFile(file, jsonText(report), inputs);
}

}  // namespace rl
