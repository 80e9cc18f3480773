#include "core/experiment/tune/tune.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/log.hpp"
#include "core/base/progress.hpp"
#include "core/experiment/camera_path.hpp"
#include "core/io/files.hpp"
#include "core/options/option_paths.hpp"

namespace rl {
namespace {

struct TuningView {
    RenderJob job;
    Reference reference;
};

std::vector<MethodSpec> usualChains() {
    std::vector<MethodSpec> chains;
    for (const char* text : {"none", "baked-probe", "realtime-probe", "mirror+baked-probe", "sspr+baked-probe",
                             "ssr+baked-probe", "mirror+ssr+baked-probe", "ssr+raytraced"}) {
        chains.push_back(MethodSpec::parse(text));
    }
    return chains;
}

/// Two to tune on, then the one that is held out.
std::array<TuningView, 3> traceViews(Session& session, const RenderJob& base, const TuneOptions& options) {
    const Scene scene = session.load(base).at(base.settings.number("time"));
    const Camera main = selectCamera(scene, base.settings);
    const std::array cameras{main, nearbyView(scene, main, -20),
                             options.heldOutCamera.empty()
                                 ? nearbyView(scene, main, 15)
                                 : selectCamera(scene, Settings(base.settings).set("camera", options.heldOutCamera))};
    Progress progress("References");
    std::array<TuningView, 3> views;
    for (size_t i = 0; i < views.size(); ++i) {
        TuningView& view = views.at(i);
        view.job = base;
        view.job.camera = cameras.at(i);
        view.reference = traceReference(session, view.job, options.measuring.reference, {},
                                        [&](double done) { progress.update((static_cast<double>(i) + done) / 3); });
    }
    return views;
}

/// The mean error over the views, and the time of the slowest, since a budget holds for each.
Result measureOn(Session& session, std::span<const TuningView> views, const MethodSpec& method,
                 const CompareOptions& options) {
    Result slowest;
    glm::dvec3 errors(0);
    for (const TuningView& view : views) {
        Shot shot = session.prepare(view.job.with(method));
        options.time(shot);
        const Score score = view.reference.score(shot.renderer().displayImage());
        errors += glm::dvec3(score.flip, score.flipReflective, score.rmse) / static_cast<double>(views.size());
        if (const Result result = shot.result(); result.frameMs() >= slowest.frameMs()) slowest = result;
    }
    slowest.error = Score{errors.x, errors.y, errors.z};
    log::debug("{}: {:.2f} ms, FLIP {:.4f}", slowest.method, slowest.frameMs(), errors.y);
    return slowest;
}

std::string tomlValue(const Option& option, const std::string& value) {
    using enum Option::Type;
    if (option.type == boolean || option.type == integer || option.type == number) return value;
    // A JSON string is a TOML string too.
    return Json(withPaths(option.key, value, [](const auto& file) { return std::filesystem::absolute(file); })).dump();
}

}  // namespace

Tuning tune(Session& session, const RenderJob& base, const TuneOptions& options) {
    constexpr size_t finalists = 4;  // Roughly, for the time left.
    const std::vector<MethodSpec> starts = options.starts.empty() ? usualChains() : options.starts;
    std::ignore = comparedJobs(base, starts);  // Refuses methods that change the subject.
    const auto views = traceViews(session, base, options);
    const size_t count = std::max(static_cast<size_t>(options.trials), starts.size());

    Progress progress("Tuning");
    Tuning tuning{.referenceNoise = views[0].reference.noise.flipReflective};
    const auto tryOut = [&](const MethodSpec& method) {
        const auto known = std::ranges::find(tuning.trials, method.text(), &Result::method);
        if (known != tuning.trials.end()) return *known;
        const size_t tried = tuning.trials.size();
        progress.update(static_cast<double>(tried) / static_cast<double>((tried < count ? 1 : 2) * count + finalists),
                        method.text());
        return tuning.trials.emplace_back(measureOn(session, {views.data(), 2}, method, options.measuring));
    };
    const auto holdOut = [&](const MethodSpec& method) {
        return measureOn(session, {&views[2], 1}, method, {options.measuring.frames, 5 * options.measuring.timedMs});
    };
    tuning.choice = searchAndChoose(starts, base.settings, options.goal, count, tryOut, holdOut);
    return tuning;
}

std::string configText(const RenderJob& job, const OptionLayers& given, std::string_view comment) {
    std::map<std::string_view, std::string> values;
    for (const Overrides* layer : {&given.preset, &given.config, &given.flags, &job.method.options}) {
        for (const Override& option : *layer) {
            const std::string_view key = findOption(option.key)->key;
            values[key] = job.settings.text(key);
        }
    }
    values.erase("method");
    values.erase("camera");
    values.erase("time");
    std::string text = fmt::format("# {}\nmethod = \"{}\"\n", comment, job.method.chainText());
    for (const auto& [key, value] : values) text += fmt::format("{} = {}\n", key, tomlValue(*findOption(key), value));
    return text;
}

void writeTuningReport(const std::filesystem::path& file, const RunInfo& run, const Tuning& tuning,
                       const TuneGoal& goal) {
    Json report = makeReport(run, tuning.trials);
    report["tune"] = {{goal.limit == TuneGoal::Limit::time ? "budget_ms" : "max_error", goal.value},
                      {"met", tuning.choice.pick.fits},
                      {"reference_noise", tuning.referenceNoise},
                      {"front", paretoFront(tuning.trials)},
                      {"pick", toJson(tuning.choice.pick.result)},
                      {"best_default", toJson(tuning.choice.bestDefault.result)}};
    writeFile(file, jsonText(report));
}

}  // namespace rl
