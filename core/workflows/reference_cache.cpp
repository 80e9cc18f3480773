#include "core/workflows/reference_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/io/files.hpp"
#include "core/workflows/bake_folder.hpp"

namespace rl {

namespace fs = std::filesystem;

namespace {

// The extension marks an entry as ours, so that nothing else in the folder is ever evicted.
constexpr std::string_view timesExtension = ".reference-times";

fs::path timesFile(const fs::path& folder, const std::string& key) { return (folder / key).concat(timesExtension); }

fs::path imageBeside(fs::path times) { return times.replace_extension(".exr"); }

}  // namespace

fs::path ReferenceCache::defaultFolder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (cache != nullptr && *cache != '\0') return fs::path(cache) / "reflectlab/references";
    return home == nullptr ? fs::path() : fs::path(home) / ".cache/reflectlab/references";
}

std::optional<TracedFrame> ReferenceCache::load(const std::string& key) const {
    if (folder_.empty()) return std::nullopt;
    TracedFrame frame;
    std::ifstream times(timesFile(folder_, key));
    for (PassTime pass; std::getline(times >> pass.ms >> std::ws, pass.name);) frame.passes.push_back(pass);
    auto image = frame.passes.empty() ? std::nullopt : bakeFolder(folder_).load(key);
    if (!image) return std::nullopt;
    frame.linear = std::move(*image);

    std::error_code ignored;
    fs::last_write_time(timesFile(folder_, key), fs::file_time_type::clock::now(), ignored);
    return frame;
}

void ReferenceCache::save(const std::string& key, const TracedFrame& frame) {
    if (folder_.empty()) return;
    std::string times;
    for (const PassTime& pass : frame.passes) times += fmt::format("{} {}\n", pass.ms, pass.name);
    try {
        writeFile(timesFile(folder_, key), times);
        bakeFolder(folder_).save(key, frame.linear);
        evict();
    } catch (const OutputError& error) {
        log::warning("the reference will not be cached: {}", error.what());
        folder_.clear();
    }
}

void ReferenceCache::evict() const {
    constexpr uintmax_t limit = 1 << 30;
    std::error_code gone;  // Another process may be evicting too.
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const auto& file : fs::directory_iterator(folder_, gone)) {
        if (file.path().extension() == timesExtension) entries.emplace_back(file.last_write_time(gone), file.path());
    }
    std::ranges::sort(entries, std::greater());
    uintmax_t kept = 0;
    for (const auto& [used, times] : entries) {
        const uintmax_t bytes = fs::file_size(imageBeside(times), gone);
        if (!gone) kept += bytes;
        if (kept <= limit) continue;
        fs::remove(imageBeside(times), gone);
        fs::remove(times, gone);
    }
}

}  // namespace rl
