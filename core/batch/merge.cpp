#include "core/batch/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/log.hpp"
#include "core/io/files.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

struct ShardReport {
    fs::path file;
    Json json;
    Shard shard;
    std::string run;       ///< Equal for the shards of one run.
    std::string renderer;  ///< The renderer's identity. Reports of version 0.2.0 and earlier have none, and no inputs.
    fs::path list;
    Json inputs;
};

ShardReport readShard(const fs::path& path) {
    ShardReport report{fs::is_directory(path) ? path / "report.json" : path};
    if (!fs::exists(report.file)) {
        throw InputError("there is no report {}. Did its shard finish?", report.file.string());
    }
    try {
        report.json = Json::parse(readFile(report.file));
        const Json& shard = report.json.at("shard");
        report.shard = Shard::parse(shard.at("number").dump() + "/" + shard.at("count").dump());
        report.run = Json{report.json.at("schema"), report.json.at("kind"), shard.at("count"), shard.at("plan")}.dump();
        report.renderer = shard.value("renderer", "");
        report.list = shard.value("list", "");
        report.inputs = shard.value("inputs", Json::array());
        inputHashesFromJson(report.inputs, "/");  // This throws here if they are malformed.
    } catch (const Json::exception& error) {
        throw InputError("{} is not a report of check or batch: {}", report.file.string(), error.what());
    }
    return report;
}

void requireWholeRun(const std::vector<ShardReport>& reports) {
    const ShardReport& first = reports.front();
    std::map<size_t, fs::path> files;
    for (const ShardReport& report : reports) {
        if (report.renderer != first.renderer) {
            throw InputError("{} and {} are not of one run: they were made by different versions of reflectlab.",
                             first.file.string(), report.file.string());
        }
        if (report.run != first.run) {
            throw InputError("{} and {} are not of one run: their jobs, options, filters or numbers of shards differ.",
                             first.file.string(), report.file.string());
        }
        if (const auto [earlier, fresh] = files.emplace(report.shard.number, report.file); !fresh) {
            throw InputError("{} and {} are both shard {}/{}.", earlier->second.string(), report.file.string(),
                             report.shard.number, report.shard.count);
        }
    }
    std::vector<std::string> missing;
    for (size_t number = 1; number <= first.shard.count; ++number) {
        if (!files.contains(number)) missing.push_back(fmt::format("{}/{}", number, first.shard.count));
    }
    if (!missing.empty()) throw InputError("missing shard {}.", fmt::join(missing, ", "));
}

/// Returns what all the shards read. A machine may lack the files of other shards, so a missing one proves nothing.
InputHashes requireSameInputs(const std::vector<ShardReport>& reports) {
    InputHashes all;
    std::map<RunInput, fs::path> readers;
    for (const ShardReport& report : reports) {
        for (const auto& [input, hash] : inputHashesFromJson(report.inputs, reports.front().list.parent_path())) {
            if (hash.empty()) continue;
            const fs::path& earlier = readers.emplace(input, report.file).first->second;
            if (all.emplace(input, hash).first->second == hash) continue;
            throw InputError("{} and {} are not of one run: they read different versions of {}.", earlier.string(),
                             report.file.string(), input.name().string());
        }
    }
    return all;
}

/// Compares what a shard read with the files that are beside `list` now, as far as this machine has them.
void requireCurrentInputs(const ShardReport& report, const fs::path& list, InputHasher& hasher) {
    std::error_code absent;
    for (const auto& [input, hash] : inputHashesFromJson(report.inputs, list.parent_path())) {
        // JSON replaces the bytes of a name that are not UTF-8, and such a file cannot be found again.
        if (input.name().string().contains("\uFFFD")) continue;
        const std::string& current = hasher.hashOf(input);
        if (current == hash || (hash.empty() && input.searchedName.empty())) continue;
        const fs::path folder = input.searchedName.empty() ? input.path.parent_path() : input.path;
        const bool deleted = fs::is_regular_file(list, absent) && fs::is_directory(folder, absent) &&
                             isWithin(folder, list.parent_path());
        if (current.empty() && !deleted) continue;
        throw InputError("{} is from an earlier run: {} has changed since. Run shard {}/{} again.",
                         report.file.string(), input.name().string(), report.shard.number, report.shard.count);
    }
}

void requireCurrentInputs(const std::vector<ShardReport>& reports) {
    if (reports.front().renderer.empty())
        log::warning("these reports do not record their inputs, so they may be stale");
    std::set<fs::path> lists;  // The shards may have run in different checkouts.
    for (const ShardReport& report : reports) lists.insert(report.list);
    InputHasher hasher;
    for (const fs::path& list : lists) {
        for (const ShardReport& report : reports) requireCurrentInputs(report, list, hasher);
    }
}

void copyPictures(const ShardReport& report, const fs::path& folder, ProtectedInputs& inputs) {
    const fs::path source = resolvedPath(report.file).parent_path();
    for (const Json& entry : report.json.at("results")) {
        for (const char* key : {"image", "expected", "errors"}) {
            if (!entry.contains(key) || entry[key].is_null()) continue;
            const fs::path name = entry[key].get<std::string>();
            if (!isWithin(source / name, source) || !isWithin(folder / name, folder)) {
                throw InputError("{} names {}, which is outside its folder.", report.file.string(), name.string());
            }
            inputs.add(source / name);
            writeFile(folder / name, readFile(source / name), inputs);
        }
    }
}

}  // namespace

RunSummary mergeShards(const std::vector<fs::path>& shards, const std::string& command, const RunOutputs& outputs) {
    std::vector<ShardReport> reports;
    std::ranges::transform(shards, std::back_inserter(reports), readShard);
    ProtectedInputs inputs;
    for (const ShardReport& report : reports) inputs.add(report.file);
    std::ranges::stable_sort(reports, {}, [](const ShardReport& report) { return report.shard.number; });
    prepareRunOutputs(outputs, inputs);
    requireWholeRun(reports);
    requireCurrentInputs(reports);
    const InputHashes hashes = requireSameInputs(reports);

    std::multimap<size_t, Json> byIndex;
    for (const ShardReport& report : reports) {
        if (!outputs.folder.empty() && report.json["kind"] == "check") copyPictures(report, outputs.folder, inputs);
        for (Json entry : report.json.at("results")) {
            entry["device"] = report.json.at("device");
            const size_t index = entry.at("index");
            byIndex.emplace(index, std::move(entry));
        }
    }
    Json merged = reports.front().json;
    merged["command"] = command;
    merged["shard"]["count"] = 1;
    merged["shard"]["inputs"] = toJson(hashes, reports.front().list.parent_path());
    merged["results"] = Json::array();
    for (auto& [index, entry] : byIndex) merged["results"].push_back(std::move(entry));
    return publishRun(merged, outputs, inputs);
}

}  // namespace rl
