#include "core/batch/job_stamp.hpp"

#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/base/log.hpp"
#include "core/base/renderer_identity.hpp"
#include "core/io/files.hpp"
#include "core/options/option_paths.hpp"
#include "core/report/report.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

fs::path stampFile(const fs::path& output) {
    return output.parent_path() / ".reflectlab" / output.filename().concat(".json");
}

}  // namespace

std::string jobKey(const RenderJob& job) {
    Hash hash = Hash().text(rendererIdentity());
    hash.text(resolvedPath(job.scene).string()).text(withPaths("method", job.method.chainText(), resolvedPath));
    for (const auto& [key, value] : job.settings.changed()) {
        hash.text(key).text(withPaths(key, value, resolvedPath));
    }
    return hash.hex();
}

void writeStamp(const fs::path& output, const JobStamp& stamp, const ProtectedInputs& inputs) try {
    writeFile(stampFile(output),
              jsonText({{"schema", 2},
                        {"job", stamp.job},
                        {"inputs", toJson(stamp.inputs, "/")},
                        {"output", fileHash(output)},
                        {"passes", toJson(stamp.passes, stamp.work)},
                        {"timed_on", stamp.timedOn}}),
              inputs);
} catch (const OutputError& error) {
    log::warning("--resume will render {} again: {}", output.string(), error.what());
}

std::optional<JobStamp> readStamp(const fs::path& output) {
    if (std::error_code ignored; !fs::exists(stampFile(output), ignored)) return std::nullopt;
    try {
        const Json json = Json::parse(readFile(stampFile(output)));
        if (json.at("output") != fileHash(output)) return std::nullopt;
        return JobStamp{json.at("job"), inputHashesFromJson(json.at("inputs"), "/"), passesFromJson(json.at("passes")),
                        json.at("timed_on"), workFromJson(json.at("passes"))};
    } catch (const Json::exception&) {
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace rl
