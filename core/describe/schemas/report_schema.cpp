#include "core/describe/schemas/formats.hpp"
#include "core/gl/work.hpp"

namespace rl::schema {
namespace {

Keys allOfType(std::string_view type, const Words& names) {
    Keys keys;
    for (const std::string_view name : names) keys.push_back({std::string(name), any(type)});
    return keys;
}

Json passList() {
    Words counts;
    for (const WorkField& field : workFields) counts.push_back(field.name);
    return listOf(record({{"name", any("string")},
                          {"ms", any("number")},
                          {"cpu_ms", any("number"), "Processor time."},
                          {"work", record(allOfType("integer", counts)), "Counted in a frame that is not timed."}},
                         {"name", "ms"}));
}

/// JSON has no infinity or NaN, so a measure that is one is null.
Json errorRecord() {
    const Json measure = either({any("number"), any("null")});
    Keys keys = allOfType("integer", {"pixels", "changed", "non_finite"}) + Keys{{"hdr", any("boolean")}};
    for (const char* name : {"flip", "flip_reflective", "flip_elsewhere", "rmse", "psnr", "ssim", "relmse", "alpha",
                             "speckle", "flicker", "drain", "popping"}) {
        keys.push_back({name, measure});
    }
    for (const char* name : {"worst", "spot", "drift"}) {
        keys.push_back({name, record(Keys{{"value", measure}} + allOfType("integer", {"x", "y"}))});
    }
    return record(keys, {"flip", "rmse", "psnr"});
}

Keys commonResultKeys() {
    const Keys spread =
        Keys{{"frames", any("integer")}} + allOfType("number", {"min_ms", "p25_ms", "p75_ms", "max_ms"});
    return {
        {"method", any("string"), "The chain and its own options, in the form that -m takes."},
        {"image", either({any("string"), any("null")})},
        {"frame_ms", either({any("number"), any("null")}), "The median frame time. Null for an --image without one."},
        {"reflection_ms", either({any("number"), any("null")}),
         "The median time of the reflection passes. Null where the lookup is timed as part of view/opaque."},
        {"frame_interval_ms", tupleOf(2, any("number")), "The 95% confidence interval of frame_ms."},
        {"reflection_interval_ms", tupleOf(2, any("number")), "The same for reflection_ms."},
        {"waited_ms", any("number"), "The median wait for other programs that was taken out of a frame's time."},
        {"cpu_ms", any("number"), "The median processor time of a frame."},
        {"cpu_bound", any("boolean"), "The processor takes longer to issue a frame than the GPU to draw it."},
        {"passes", passList(), "They add up to frame_ms."},
        {"spread", record(spread)},
        {"setup", passList(), "Work done once."},
        {"settings", mapOf(any("string")), "Every option that is not at its default."},
        {"notes", listOf(any("string")), "What was approximated or left out."},
        {"shares", mapOf(mapOf(any("number"))), "By AOV, the fraction of reflecting pixels in each class."},
        {"error", errorRecord()}};
}

Keys scoredResultKeys() {
    const Keys reference =
        Keys{{"rays", any("integer")}, {"noise", record(allOfType("number", {"flip", "flip_reflective"}))}} +
        allOfType("boolean", {"converged", "cached"});
    const Keys frame = Keys{{"image", any("string")}} + allOfType("integer", {"frame", "level"}) +
                       allOfType("number", {"ms", "flip_reflective", "flicker", "drain", "popping"});
    return {
        {"reference_image", any("string"), "From compare and sweep."},
        {"label", any("string"), "What tables and figures call it."},
        {"source", any("string"), "The file of another renderer's picture, or its folder of frames."},
        {"beyond_engines", listOf(any("string")), "What it uses that the engines with presets do not have."},
        {"group", any("string"), "What a sweep or a study looked at. Only results of one group are ranked together."},
        {"pareto", any("boolean"), "No other result is surely faster and at least as close."},
        {"ties", listOf(any("integer")), "The others on the front whose time cannot be told from this one's."},
        {"reference", record(reference), "Only on a result that is a reference."},
        {"settling_frames", any("integer"), "From motion: those that it takes to settle once all stands still."},
        {"frames", listOf(record(frame, {"frame", "image"})), "From motion."}};
}

Keys runResultKeys() {
    const Keys timing =
        Keys{{"name", any("string")}, {"slower", any("boolean")}} + allOfType("number", {"ms", "baseline_ms"});
    return allOfType("string", {"name", "expected", "errors", "rerun", "accept"}) +
           Keys{{"index", any("integer"), "Its place in the whole run, across shards."},
                {"status", choice({"passed", "failed", "updated", "removed", "rendered", "skipped"})},
                {"exit_code", integer(0, 4)},
                {"problems", listOf(any("string"))},
                {"seconds", any("number")},
                {"timings", listOf(record(timing))}};
}

Keys commandKeys() {
    const Keys tune = allOfType("number", {"budget_ms", "max_error", "reference_noise"}) +
                      Keys{{"met", any("boolean")},
                           {"front", listOf(any("integer"))},
                           {"rejected", listOf(any("integer"))},
                           {"pick", defined("result")},
                           {"engine", record({{"name", any("string")}, {"settings", mapOf(any("string"))}})},
                           {"best_default", defined("result")}};
    const Keys motion = allOfType("number", {"fps", "budget_ms"}) +
                        Keys{{"reference_noise", record(allOfType("number", {"flicker", "drain", "popping"}))}};
    const Json time = either({any("number"), any("null")});
    return {
        {"groups", listOf(record(allOfType("string", {"group", "scene", "camera"}))), "A study's scenes and cameras."},
        {"means",
         listOf(
             record({{"name", any("string")}, {"frame_ms", time}, {"reflection_ms", time}, {"error", errorRecord()}})),
         "Of each row, over a study's groups."},
        {"tune", record(tune, {"met", "front", "pick", "best_default"})},
        {"motion", record(motion, {"fps"})},
        {"kind", choice({"check", "batch"})},
        {"shard", record(allOfType("integer", {"number", "count"}) + allOfType("string", {"plan", "renderer", "list"}) +
                         Keys{{"inputs", listOf(record(allOfType("string", {"path", "search", "hash"}))),
                               "What the run read."}})}};
}

}  // namespace

Json reportFile() {
    const Keys device = Keys{{"index", any("integer")}, {"software", any("boolean")}} +
                        allOfType("string", {"renderer", "vendor", "version", "timer"});
    const Keys common{{"schema", integer(1, 1)},
                      {"version", any("string")},
                      {"command", any("string"), "Repeats the run."},
                      {"scene", any("string")},
                      {"presets", listOf(any("string"))},
                      {"warnings", listOf(any("string")), "Of options without effect, and pictures that do not match."},
                      {"device", record(device, {"renderer", "version", "timer"})},
                      {"results", listOf(defined("result"))}};
    Json file = record(common + commandKeys(), {"schema", "version", "command", "device", "results"});
    file["definitions"]["result"] =
        record(commonResultKeys() + scoredResultKeys() + runResultKeys(), {"method", "image", "frame_ms", "passes"});
    return file;
}

}  // namespace rl::schema
