#include "core/report/report.hpp"

#include <nlohmann/json.hpp>

#include "core/image/metrics.hpp"
#include "core/io/files.hpp"
#include "core/report/ranking.hpp"

namespace rl {
namespace {

/// Whole microseconds, so that rounding cannot make a slice overlap its neighbour or leave its parent.
class TraceTrack {
public:
    TraceTrack(Json& events, size_t id, const std::string& name) : events_(&events), id_(id) {
        events.push_back({{"ph", "M"}, {"name", "thread_name"}, {"pid", 1}, {"tid", id}, {"args", {{"name", name}}}});
    }

    void addGroup(const std::string& name, const PassTimes& parts) {
        if (parts.empty()) return;
        long total = 0;
        for (const PassTime& part : parts) total += microseconds(part);
        addSlice(name, total);
        for (const PassTime& part : parts) {
            addSlice(part.name, microseconds(part));
            now_ += microseconds(part);
        }
    }

private:
    static long microseconds(const PassTime& time) { return std::lround(1000 * time.ms); }

    void addSlice(const std::string& name, long duration) {
        events_->push_back({{"ph", "X"}, {"name", name}, {"pid", 1}, {"tid", id_}, {"ts", now_}, {"dur", duration}});
    }

    Json* events_;
    size_t id_;
    long now_ = 0;
};

Json countsJson(const Work& work) {
    Json counts;
    for (const WorkField& field : workFields) counts[std::string(field.name)] = work.*field.count;
    return counts;
}

}  // namespace

Json toJson(const DeviceInfo& device) {
    return {{"index", device.index},     {"renderer", device.renderer}, {"vendor", device.vendor},
            {"version", device.version}, {"timer", device.timer},       {"software", device.software}};
}

Json toJson(const PassTimes& times, const FrameWork& work) {
    Json list = Json::array();
    for (const PassTime& time : times) {
        Json entry{{"name", time.name}, {"ms", time.ms}};
        if (time.cpuMs > 0) entry["cpu_ms"] = time.cpuMs;
        if (const auto counted = std::ranges::find(work, time.name, &PassWork::name); counted != work.end())
            entry["work"] = countsJson(counted->work);
        list.push_back(std::move(entry));
    }
    return list;
}

Json toJson(const FrameWork& work) {
    Json list = Json::array();
    for (const PassWork& pass : work) list.push_back({{"name", pass.name}, {"work", countsJson(pass.work)}});
    return list;
}

PassTimes passesFromJson(const Json& list) {
    PassTimes passes;
    for (const Json& pass : list) passes.push_back({pass.at("name"), pass.at("ms"), pass.value("cpu_ms", 0.0)});
    return passes;
}

FrameWork workFromJson(const Json& list) {
    FrameWork passes;
    for (const Json& pass : list) {
        if (!pass.contains("work")) continue;
        Work& work = passes.emplace_back(PassWork{pass.at("name")}).work;
        for (const WorkField& field : workFields) work.*field.count = pass["work"].at(std::string(field.name));
    }
    return passes;
}

Json differenceJson(const Difference& difference) {
    const auto peak = [](const Peak& found) {
        return Json{{"value", found.value}, {"x", found.position.x}, {"y", found.position.y}};
    };
    const PixelChanges& pixels = difference.pixels;
    return {{"flip", difference.flip},          {"hdr", difference.hdr},     {"rmse", difference.rmse},
            {"psnr", psnr(difference.rmse)},    {"ssim", difference.ssim},   {"alpha", difference.alpha},
            {"pixels", pixels.compared},        {"changed", pixels.changed}, {"non_finite", difference.nonFinite},
            {"worst", peak(pixels.worst)},      {"spot", peak(pixels.spot)}, {"drift", peak(pixels.drift)},
            {"speckle", pixels.strongPercent()}};
}

Json toJson(const Score& error) {
    // JSON has no infinity: the PSNR of equal images is written as null.
    Json json{{"flip", error.flip},
              {"flip_reflective", error.flipReflective},
              {"rmse", error.rmse},
              {"psnr", psnr(error.rmse)}};
    if (error.elsewhere > 0) json["flip_elsewhere"] = error.elsewhere;
    if (error.ssim) json["ssim"] = *error.ssim;
    if (error.relativeMse) json["relmse"] = *error.relativeMse;
    return json;
}

Json toJson(const Result& result) {
    const auto reflectionMs = result.reflectionMs();
    const auto ends = [](Interval interval) { return Json::array({interval.low, interval.high}); };
    Json entry{{"method", result.method},
               {"image", result.image.empty() ? Json() : Json(result.image)},
               {"frame_ms", result.frameMs()},
               {"reflection_ms", reflectionMs ? Json(*reflectionMs) : Json()},
               {"cpu_ms", result.cpuMs()},
               {"cpu_bound", result.cpuBound()},
               {"passes", toJson(result.passes(), result.work)}};
    if (result.frames.size() > 1) {
        entry["frame_interval_ms"] = ends(result.frameInterval());
        if (reflectionMs) entry["reflection_interval_ms"] = ends(result.reflectionInterval());
    }
    if (!result.waitedMs.empty()) entry["waited_ms"] = quantile(result.waitedMs, 0.5);
    if (!result.group.empty()) entry["group"] = result.group;
    if (!result.label.empty()) entry["label"] = result.label;
    if (!result.measuredHere()) entry["source"] = result.source;
    if (!result.measuredHere() && result.frames.empty()) entry["frame_ms"] = Json();
    if (!result.beyondEngines.empty()) entry["beyond_engines"] = result.beyondEngines;
    if (result.error) entry["error"] = toJson(*result.error);
    entry["spread"] = {{"frames", result.frames.size()},
                       {"min_ms", result.frameQuantileMs(0)},
                       {"p25_ms", result.frameQuantileMs(0.25)},
                       {"p75_ms", result.frameQuantileMs(0.75)},
                       {"max_ms", result.frameQuantileMs(1)}};
    entry["setup"] = toJson(result.setup);
    entry["settings"] = result.settings;
    entry["notes"] = result.notes;
    for (const auto& [aov, shares] : result.shares) {
        for (const Share& share : shares) entry["shares"][aov][share.name] = share.fraction;
    }
    return entry;
}

Json makeReport(const RunInfo& run, std::span<const Result> results) {
    Json report{{"schema", 1}, {"version", REFLECTLAB_VERSION}, {"command", run.command}};
    if (!run.scene.empty()) report["scene"] = run.scene;
    for (const auto& [group, scene, camera] : run.subjects)
        report["groups"].push_back({{"group", group}, {"scene", scene}, {"camera", camera}});
    if (!run.presets.empty()) report["presets"] = run.presets;
    if (!run.warnings.empty()) report["warnings"] = run.warnings;
    report["device"] = toJson(run.device);
    report["results"] = Json::array();
    for (const Result& result : results) report["results"].push_back(toJson(result));
    return report;
}

void addStandings(Json& report, std::span<const Result> results) {
    const std::vector<Standing> places = standings(results);
    for (size_t i = 0; i < places.size(); ++i)
        report["results"][i].update({{"pareto", places[i].onFront}, {"ties", places[i].ties}});
}

std::string jsonText(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

void writeReport(const std::filesystem::path& file, const RunInfo& run, std::span<const Result> results,
                 const ProtectedInputs& inputs) {
    writeFile(file, jsonText(makeReport(run, results)), inputs);
}

void writeTrace(const std::filesystem::path& file, std::span<const Result> results, const ProtectedInputs& inputs) {
    Json events = Json::array();
    events.push_back({{"ph", "M"}, {"name", "process_name"}, {"pid", 1}, {"args", {{"name", "reflectlab"}}}});
    for (size_t i = 0; i < results.size(); ++i) {
        TraceTrack track(events, i + 1, results[i].method);
        track.addGroup("setup", results[i].setup);
        for (const PassTimes& frame : results[i].frames) track.addGroup("frame", frame);
    }
    writeFile(file, jsonText({{"displayTimeUnit", "ms"}, {"traceEvents", events}}), inputs);
}

}  // namespace rl
