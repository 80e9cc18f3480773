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

std::string contentHash(const fs::path& file) {
    try {
        return Hash().text(readOwnFile(file)).hex();
    } catch (const InputError&) {
        return "";
    }
}

}  // namespace

std::string jobKey(const RenderJob& job) {
    Hash hash = Hash().text(rendererIdentity());
    hash.text(resolvedPath(job.scene).string()).text(job.method.chainText());
    for (const auto& [key, value] : job.settings.changed()) {
        hash.text(key).text(withPaths(key, value, resolvedPath));
    }
    return hash.hex();
}

FileHashes InputHasher::ofJob(const RenderJob& job, std::vector<fs::path> sceneInputs) {
    for (const auto& [key, value] : job.settings.changed()) {
        for (const fs::path& path : pathsIn(key, value)) {
            if (std::error_code ignored; fs::is_regular_file(path, ignored)) sceneInputs.push_back(path);
        }
    }
    FileHashes hashes;
    for (const fs::path& input : sceneInputs) {
        // Links stay unresolved, so that pointing one elsewhere counts as a change.
        const std::string file = fs::absolute(input).string();
        hashes[file] = hashOf(file);
    }
    return hashes;
}

bool InputHasher::unchanged(const FileHashes& earlier) {
    return std::ranges::all_of(earlier, [this](const auto& input) { return hashOf(input.first) == input.second; });
}

const std::string& InputHasher::hashOf(const std::string& file) {
    const auto [entry, fresh] = known_.try_emplace(file);
    if (fresh) entry->second = contentHash(file);
    return entry->second;
}

void writeStamp(const fs::path& output, const JobStamp& stamp) try {
    writeFile(stampFile(output), jsonText({{"schema", 1},
                                           {"job", stamp.job},
                                           {"inputs", stamp.inputs},
                                           {"output", contentHash(output)},
                                           {"passes", toJson(stamp.passes)}}));
} catch (const OutputError& error) {
    log::warning("--resume will render {} again: {}", output.string(), error.what());
}

std::optional<JobStamp> readStamp(const fs::path& output) {
    if (std::error_code ignored; !fs::exists(stampFile(output), ignored)) return std::nullopt;
    try {
        const Json json = Json::parse(readOwnFile(stampFile(output)));
        if (json.at("output") != contentHash(output)) return std::nullopt;
        return JobStamp{json.at("job"), json.at("inputs").get<FileHashes>(), passesFromJson(json.at("passes"))};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace rl
