#include "core/regression/orphans.hpp"

#include <algorithm>
#include <set>

#include "core/io/files.hpp"
#include "core/regression/references.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

bool isWorkBaseline(const fs::path& file) { return file.string().ends_with(workBaselineSuffix); }
bool isBaselineFile(const fs::path& file) { return file.string().ends_with(baselineSuffix) || isWorkBaseline(file); }

/// "rooms/lobby@llvmpipe.png" gives "rooms/lobby".
std::string caseNameOf(const fs::path& file) {
    if (isWorkBaseline(file)) return fs::path(file).replace_extension().replace_extension().string();
    const std::string stem = fs::path(file).replace_extension().string();
    return stem.substr(0, stem.find('@'));
}

/// Removes the files that the suite's cases use, as references, baselines or inputs such as masks.
void dropUsedFiles(const Suite& suite, const ProtectedInputs& inputs, std::vector<fs::path>& files) {
    std::map<std::string, bool> perDevice;
    for (const Case& item : suite.cases) perDevice[item.name] = item.perDevice;
    const fs::path folder = resolvedPath(suite.references);
    std::erase_if(files, [&](const fs::path& file) {
        if (inputs.contains(file)) return true;
        const fs::path name = file.lexically_relative(folder);
        const auto owner = perDevice.find(caseNameOf(name));
        const bool namesDevice = name.string().contains('@');
        return owner != perDevice.end() && (isBaselineFile(name) || owner->second == namesDevice);
    });
}

/// The suite that wrote the file. It is empty if the file does not say.
fs::path writerOf(const fs::path& file) try {
    return isBaselineFile(file) ? readBaseline(file).suite : readReferenceRecord(file).suite;
} catch (const InputError&) {
    return {};
}

}  // namespace

std::vector<Orphan> findOrphans(const Suite& suite, const ProtectedInputs& inputs) {
    const fs::path folder = resolvedPath(suite.references);
    std::vector<fs::path> stored;
    for (const fs::path& name : listFiles(folder)) {
        if (isBaselineFile(name) || name.extension() == ".png") stored.push_back(folder / name);
    }
    std::vector<fs::path> unused = stored;
    dropUsedFiles(suite, inputs, unused);
    if (unused.empty()) return {};

    const fs::path self = resolvedPath(suite.file);
    std::set<fs::path> others;
    std::ranges::transform(stored, std::inserter(others, others.end()), writerOf);
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(self.parent_path(), unreadable)) {
        if (extensionOf(entry.path()) == ".toml") others.insert(resolvedPath(entry.path()));
    }
    others.erase(self);
    std::erase_if(others, [&](const fs::path& file) { return !fs::is_regular_file(file, unreadable); });
    for (const fs::path& other : others) {
        try {
            ProtectedInputs otherInputs;
            dropUsedFiles(readSuite(other, {}, otherInputs), otherInputs, unused);
        } catch (const InputError&) {
            continue;  // Most TOML files are scenes or configs, not suites.
        }
    }

    std::vector<Orphan> orphans;
    for (const fs::path& file : unused) {
        const fs::path writer = writerOf(file);
        const fs::path name = file.lexically_relative(folder);
        if (!others.contains(writer)) orphans.push_back({name, caseNameOf(name), writer == self});
    }
    return orphans;
}

}  // namespace rl
