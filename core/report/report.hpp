#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "core/gl/device_info.hpp"
#include "core/image/difference.hpp"
#include "core/io/protected_inputs.hpp"
#include "core/report/result.hpp"

/// report.json, as docs/reports.md describes it, and the trace of its timings.
namespace rl {

using Json = nlohmann::ordered_json;

/// What a report says of the run as a whole.
struct RunInfo {
    struct Subject {
        std::string group;
        std::string scene;
        std::string camera;
    };

    std::string command;  ///< Repeats the run.
    std::string scene;
    DeviceInfo device;
    std::vector<std::string> presets;
    std::vector<std::string>
        warnings;  ///< Of options that had no effect, and of pictures that do not match their reference.
    std::vector<Subject> subjects;  ///< Of a study of several scenes or cameras.
};

Json toJson(const DeviceInfo& device);
/// A pass that is in `work` too gets its counts.
Json toJson(const PassTimes& times, const FrameWork& work = {});
Json toJson(const FrameWork& work);
Json toJson(const Score& error);
Json toJson(const Result& result);

/// These read what `toJson` wrote.
PassTimes passesFromJson(const Json& list);
FrameWork workFromJson(const Json& list);

/// The keys that every report has. A command may add its own.
Json makeReport(const RunInfo& run, std::span<const Result> results);

/// Adds to each of the report's first results where it stands on the Pareto front.
void addStandings(Json& report, std::span<const Result> results);

/// Indented, with a final newline. Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string jsonText(const Json& json);

void writeReport(const std::filesystem::path& file, const RunInfo& run, std::span<const Result> results,
                 const ProtectedInputs& inputs);

/// The Chrome trace format, which Perfetto opens: a track for each result, with its passes laid end to end.
void writeTrace(const std::filesystem::path& file, std::span<const Result> results, const ProtectedInputs& inputs);

/// The measures under their keys in reports. An infinite PSNR is null.
Json differenceJson(const Difference& difference);

}  // namespace rl
