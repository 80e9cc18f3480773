#include "core/batch/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/io/files.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

struct ShardReport {
    fs::path file;
    Json json;
    Shard shard;
    std::string run;  ///< Equal for the shards of one run.
};

ShardReport readShard(const fs::path& path) {
    ShardReport report{fs::is_directory(path) ? path / "report.json" : path};
    try {
        report.json = Json::parse(readFile(report.file));
        const Json& shard = report.json.at("shard");
        report.shard = Shard::parse(shard.at("number").dump() + "/" + shard.at("count").dump());
        report.run = Json{report.json.at("schema"), report.json.at("kind"), shard.at("count"), shard.at("plan")}.dump();
    } catch (const Json::exception& error) {
        throw InputError("{} is not a report of check or batch: {}", report.file.string(), error.what());
    }
    return report;
}

void requireWholeRun(const std::vector<ShardReport>& reports) {
    const ShardReport& first = reports.front();
    std::map<size_t, fs::path> files;
    for (const ShardReport& report : reports) {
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

void copyPictures(const ShardReport& report, const fs::path& folder) {
    const fs::path source = resolvedPath(report.file).parent_path();
    for (const Json& entry : report.json.at("results")) {
        for (const char* key : {"image", "expected", "errors"}) {
            if (!entry.contains(key) || entry[key].is_null()) continue;
            const fs::path name = entry[key].get<std::string>();
            if (!isWithin(source / name, source) || !isWithin(folder / name, folder)) {
                throw InputError("{} names {}, which is outside its folder.", report.file.string(), name.string());
            }
            writeFile(folder / name, readFile(source / name));
        }
    }
}

}  // namespace

RunSummary mergeShards(const std::vector<fs::path>& shards, const std::string& command, const RunOutputs& outputs) {
    std::vector<ShardReport> reports;
    std::ranges::transform(shards, std::back_inserter(reports), readShard);
    requireWholeRun(reports);
    prepareRunOutputs(outputs);
    std::ranges::sort(reports, {}, [](const ShardReport& report) { return report.shard.number; });

    std::multimap<size_t, Json> byIndex;
    for (const ShardReport& report : reports) {
        if (!outputs.folder.empty() && report.json["kind"] == "check") copyPictures(report, outputs.folder);
        for (Json entry : report.json.at("results")) {
            entry["device"] = report.json.at("device");
            const size_t index = entry.at("index");
            byIndex.emplace(index, std::move(entry));
        }
    }
    Json merged = reports.front().json;
    merged["command"] = command;
    merged["shard"]["count"] = 1;
    merged["results"] = Json::array();
    for (auto& [index, entry] : byIndex) merged["results"].push_back(std::move(entry));
    return publishRun(merged, outputs);
}

}  // namespace rl
