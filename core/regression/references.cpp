#include "core/regression/references.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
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

std::string slugOf(std::string_view words) {
    std::string slug = lowercase(fileStem(trim(words)));
    std::ranges::replace(slug, '_', '-');
    return slug;
}

/// "AMD Radeon Graphics (radeonsi, renoir, LLVM 15.0.6, DRM 3.49, 6.1.0)" gives "amd-radeon-graphics".
std::string modelSlug(std::string_view name) {
    return slugOf(name.substr(0, std::min(name.find(" ("), name.find('/'))));
}

/// The same gives "amd-radeon-graphics-renoir". In the brackets, all but the chip changes with the driver's version.
std::string chipSlug(std::string_view name) {
    std::string slug = modelSlug(name);
    const std::string details(name.substr(std::min(name.find(" ("), name.size())));
    for (const std::string& detail : split(withReplacements(details, {{'(', ","}, {')', ","}, {'/', ","}}), ',')) {
        constexpr std::array<std::string_view, 8> driverWords{"LLVM", "ACO",  "DRM", "radeonsi",
                                                              "PCIe", "SSE2", "R",   "TM"};
        const std::string word = detail.substr(0, detail.find(' '));
        if (word.empty() || (word[0] >= '0' && word[0] <= '9') || std::ranges::contains(driverWords, word)) continue;
        slug += '-' + slugOf(detail);
    }
    return slug;
}

/// Until version 0.3.0, files were named by the model alone. Such a file stays in use for the chip that wrote it.
/// `fileFor` turns a slug into a path, and `read` gives a file's record.
fs::path fileOfChip(const DeviceInfo& device, const auto& fileFor, const auto& read) {
    const fs::path own = fileFor(chipSlug(device.renderer));
    const fs::path shared = fileFor(modelSlug(device.renderer));
    if (own == shared || fs::exists(own) || !fs::exists(shared)) return own;
    const Provenance madeWith = read(shared).provenance;
    const bool byAnother = madeWith.contains("device") && chipSlug(madeWith.at("device")) != chipSlug(device.renderer);
    return byAnother ? own : shared;
}

fs::path referenceNamed(const Suite& suite, const Case& item, const std::string& slug) {
    return suite.references / (item.name + (item.perDevice ? "@" + slug : "") + ".png");
}

std::string processorName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(':') + 1);
    }
    return "cpu";
}

/// The suite's path is stored relative to the file's folder, so that it holds in every checkout.
Json recordJson(const fs::path& file, const Provenance& provenance, const fs::path& suite) {
    Json json{{"schema", 1}, {"made_with", provenance}};
    if (!suite.empty())
        json["suite"] = resolvedPath(suite).lexically_relative(resolvedPath(file).parent_path()).string();
    return json;
}

fs::path recordedSuite(const fs::path& file, const Json& json) {
    if (!json.contains("suite")) return {};
    return resolvedPath(resolvedPath(file).parent_path() / json["suite"].get<std::string>());
}

}  // namespace

Provenance provenanceOf(const RenderJob& job, const DeviceInfo& device, const fs::path& references) {
    const auto portable = [&](const fs::path& path) {
        return resolvedPath(path).lexically_relative(resolvedPath(references)).string();
    };
    Provenance provenance = job.settings.changed();
    for (auto& [key, value] : provenance) value = withPaths(key, value, portable);
    provenance["scene"] = portable(job.scene);
    provenance["method"] = withPaths("method", job.method.chainText(), portable);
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

fs::path ownReferenceFile(const Suite& suite, const Case& item, const DeviceInfo& device) {
    return fileOfChip(device, std::bind_front(referenceNamed, std::cref(suite), std::cref(item)), readReferenceRecord);
}

fs::path referenceFile(const Suite& suite, const Case& item, const DeviceInfo& device) {
    const fs::path own = ownReferenceFile(suite, item, device);
    const fs::path shared = referenceNamed(suite, item, modelSlug(device.renderer));
    return !fs::exists(own) && fs::exists(shared) ? shared : own;
}

void writeReference(const fs::path& file, const Image8& image, const ReferenceRecord& record,
                    const ProtectedInputs& inputs) {
    Json json = recordJson(file, record.provenance, record.suite);
    if (record.choices) json["automatic"] = *record.choices;
    writeArchivedPng(file, image, json.dump(-1, ' ', true, Json::error_handler_t::replace), inputs);
}

ReferenceRecord readReferenceRecord(const fs::path& file) try {
    const Json json = Json::parse(readPngDescription(file));
    ReferenceRecord record{.provenance = json.at("made_with").get<Provenance>(), .suite = recordedSuite(file, json)};
    if (json.contains("automatic")) record.choices = json["automatic"].get<ChoiceValues>();
    return record;
} catch (const Json::exception&) {
    return {};
}

fs::path baselineFile(const Suite& suite, const Case& item, const DeviceInfo& device) {
    const std::string processor =
        device.software ? fmt::format("-{:.40}-x{}", modelSlug(processorName()), std::thread::hardware_concurrency())
                        : "";
    const auto fileFor = [&](const std::string& slug) {
        return suite.references / fmt::format("{}@{}{}{}", item.name, slug, processor, baselineSuffix);
    };
    return fileOfChip(device, fileFor, readBaseline);
}

fs::path workBaselineFile(const Suite& suite, const Case& item) {
    return suite.references / fmt::format("{}{}", item.name, workBaselineSuffix);
}

void writeBaseline(const fs::path& file, const Baseline& baseline, const ProtectedInputs& inputs) {
    Json json = recordJson(file, baseline.provenance, baseline.suite);
    json["passes"] = baseline.work.empty() ? toJson(baseline.passes) : toJson(baseline.work);
    writeFile(file, jsonText(json), inputs);
}

Baseline readBaseline(const fs::path& file) {
    try {
        const Json json = Json::parse(readFile(file));
        const FrameWork work = workFromJson(json.at("passes"));
        return {work.empty() ? passesFromJson(json.at("passes")) : PassTimes(), json.at("made_with").get<Provenance>(),
                recordedSuite(file, json), work};
    } catch (const Json::exception& error) {
        throw InputError("the baseline {} is damaged: {}", file.string(), error.what());
    }
}

}  // namespace rl
