#include "core/regression/references.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/options/option_paths.hpp"
#include "core/report/report.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view baselineSuffix = ".timings.json";

/// "llvmpipe (LLVM 15.0.6, 256 bits)" gives "llvmpipe". What follows the model changes with the driver's version.
std::string deviceSlug(std::string_view name) {
    std::string slug = lowercase(fileStem(trim(name.substr(0, std::min(name.find(" ("), name.find('/'))))));
    std::ranges::replace(slug, '_', '-');
    return slug;
}

std::string processorName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(':') + 1);
    }
    return "cpu";
}

}  // namespace

Provenance provenanceOf(const RenderJob& job, const DeviceInfo& device, const fs::path& references) {
    const auto portable = [&](const fs::path& path) {
        return resolvedPath(path).lexically_relative(resolvedPath(references)).string();
    };
    Provenance provenance = job.settings.changed();
    for (auto& [key, value] : provenance) value = withPaths(key, value, portable);
    provenance["scene"] = portable(job.scene);
    provenance["method"] = job.method.chainText();
    provenance["device"] = device.renderer;
    provenance["driver"] = device.version;
    provenance["reflectlab"] = REFLECTLAB_VERSION;
    return provenance;
}

std::vector<std::string> provenanceChanges(const Provenance& reference, const Provenance& now) {
    if (reference.empty()) return {"the reference does not record how it was made"};
    const auto valueIn = [](const Provenance& record, const std::string& key) {
        return record.contains(key) ? fmt::format("'{}'", record.at(key)) : "the default";
    };
    Provenance all = reference;
    all.insert(now.begin(), now.end());
    std::vector<std::string> changes;
    for (const auto& entry : all) {
        const std::string then = valueIn(reference, entry.first);
        const std::string current = valueIn(now, entry.first);
        if (then != current)
            changes.push_back(fmt::format("{} was {} for the reference, and is {}", entry.first, then, current));
    }
    return changes;
}

fs::path referenceFile(const Suite& suite, const Case& item, const DeviceInfo& device) {
    return suite.references / (item.name + (item.perDevice ? "@" + deviceSlug(device.renderer) : "") + ".png");
}

void writeReference(const fs::path& file, const Image8& image, const Provenance& provenance) {
    const Json record{{"schema", 1}, {"made_with", provenance}};
    writeArchivedPng(file, image, record.dump(-1, ' ', true, Json::error_handler_t::replace));
}

Provenance readProvenance(const fs::path& file) {
    try {
        return Json::parse(readPngDescription(file)).at("made_with").get<Provenance>();
    } catch (const Json::exception&) {
        return {};
    }
}

fs::path baselineFile(const Suite& suite, const Case& item, const DeviceInfo& device) {
    std::string slug = deviceSlug(device.renderer);
    if (device.software)
        slug += fmt::format("-{:.40}-x{}", deviceSlug(processorName()), std::thread::hardware_concurrency());
    return suite.references / fmt::format("{}@{}{}", item.name, slug, baselineSuffix);
}

void writeBaseline(const fs::path& file, const Baseline& baseline) {
    writeFile(file, jsonText({{"schema", 1}, {"made_with", baseline.provenance}, {"passes", toJson(baseline.passes)}}));
}

Baseline readBaseline(const fs::path& file) {
    try {
        const Json json = Json::parse(readOwnFile(file));
        return {passesFromJson(json.at("passes")), json.at("made_with").get<Provenance>()};
    } catch (const Json::exception& error) {
        throw InputError("the timing baseline {} is damaged: {}", file.string(), error.what());
    }
}

std::vector<Orphan> findOrphans(const Suite& suite) {
    std::map<std::string, bool> perDevice;
    for (const Case& item : suite.cases) perDevice[item.name] = item.perDevice;
    std::vector<Orphan> orphans;
    for (const fs::path& file : listFiles(suite.references)) {
        const bool baseline = file.string().ends_with(baselineSuffix);
        if ((!baseline && file.extension() != ".png") || isProtectedInput(suite.references / file)) continue;
        const std::string stem = fs::path(file).replace_extension().string();
        const std::string name = stem.substr(0, stem.find('@'));
        const auto owner = perDevice.find(name);
        if (owner != perDevice.end() && (baseline || owner->second == (name != stem))) continue;
        orphans.push_back({file, name, baseline || !readProvenance(suite.references / file).empty()});
    }
    return orphans;
}

}  // namespace rl
