#include "core/batch/input_hashes.hpp"

#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/io/files.hpp"
#include "core/io/model/file_search.hpp"
#include "core/options/option_paths.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

/// Links stay unresolved, so that pointing one elsewhere counts as a change. For that reason ".." stays too.
fs::path absoluteInputPath(const fs::path& path) {
    fs::path result;
    for (const fs::path& step : fs::absolute(path.empty() ? "." : path)) {
        if (step != "." && !step.empty()) result /= step;
    }
    return result;
}

std::string searchHash(const RunInput& search) {
    const auto found = findReferencedFile(search.path, search.searchedName);
    return found ? Hash().text(found->path.lexically_relative(search.path).string()).hex() : "";
}

}  // namespace

Json toJson(const InputHashes& hashes, const fs::path& folder) {
    const fs::path base = absoluteInputPath(folder);
    Json list = Json::array();
    for (const auto& [input, hash] : hashes) {
        // A path that does not start with the folder is taken to be the same on every machine.
        const bool inFolder = std::ranges::mismatch(base, input.path).in1 == base.end();
        Json entry{{"path", (inFolder ? input.path.lexically_relative(base) : input.path).string()}, {"hash", hash}};
        if (!input.searchedName.empty()) entry["search"] = input.searchedName;
        list.push_back(std::move(entry));
    }
    return list;
}

InputHashes inputHashesFromJson(const Json& json, const fs::path& folder) {
    InputHashes hashes;
    for (const Json& entry : json) {
        const fs::path path = absoluteInputPath(folder / entry.at("path").get<std::string>());
        hashes[{path, entry.value("search", "")}] = entry.at("hash");
    }
    return hashes;
}

std::string fileHash(const fs::path& file) try {
    std::error_code missing;
    return fs::is_regular_file(file, missing) ? Hash().text(readFile(file)).hex() : "";
} catch (const InputError&) {
    return "";
}

const std::string& InputHasher::hashOf(const RunInput& input) {
    const auto [entry, isNew] = known_.try_emplace({absoluteInputPath(input.path), input.searchedName});
    if (isNew) entry->second = input.searchedName.empty() ? fileHash(input.path) : searchHash(entry->first);
    return entry->second;
}

InputHashes InputHasher::ofJob(const RenderJob& job, const LoadRecord& scene) {
    InputHashes hashes;
    const auto add = [&](const fs::path& path, const std::string& searchedName) {
        const RunInput input{absoluteInputPath(path), searchedName};
        hashes[input] = hashOf(input);
    };
    for (const fs::path& file : scene.inputs) add(file, "");
    for (const auto& [folder, name] : scene.searches) add(folder, name);
    for (const fs::path& path : job.namedPaths()) {
        if (std::error_code missing; fs::is_regular_file(path, missing)) add(path, "");
    }
    return hashes;
}

void InputHasher::addNamedFiles(const SceneRequest& request) {
    hashOf({request.scene});
    for (const Overrides* layer : {&request.options.preset, &request.options.config, &request.options.flags}) {
        for (const Override& option : *layer) {
            for (const fs::path& path : pathsIn(option.key, option.value)) hashOf({path});
        }
    }
}

}  // namespace rl
