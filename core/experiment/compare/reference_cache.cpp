#include "core/experiment/compare/reference_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/base/log.hpp"
#include "core/io/files.hpp"
#include "core/report/report.hpp"

namespace rl {

namespace fs = std::filesystem;

namespace {

// The extension marks an entry as ours, so that nothing else in the folder is ever evicted.
constexpr std::string_view entryExtension = ".traced-frame";

fs::path entryFile(const fs::path& folder, const std::string& key) { return (folder / key).concat(entryExtension); }

/// A line of JSON, then the floats as they lie in memory. The format needs no version, since the keys include the
/// renderer's identity. It is not compressed, since ray-tracing noise would hardly shrink.
std::string packFrame(const TracedFrame& frame) {
    const ImageF& image = frame.linear;
    const Json header{{"shape", {image.width, image.height, image.channels}},
                      {"passes", toJson(frame.passes)},
                      {"hash", Hash().values(image.values).hex()}};
    return (header.dump() + '\n')
        .append(reinterpret_cast<const char*>(image.values.data()), std::span(image.values).size_bytes());
}

/// Nothing if the bytes are damaged.
std::optional<TracedFrame> unpackFrame(std::string_view bytes) try {
    const std::string_view line = bytes.substr(0, bytes.find('\n') + 1);
    const std::string_view pixels = bytes.substr(line.size());
    const Json header = Json::parse(line);
    const auto [width, height, channels] = header.at("shape").get<std::array<uint16_t, 3>>();
    if (pixels.size() != sizeof(float) * width * height * channels) return std::nullopt;
    if (header.at("hash") != Hash().text(pixels).hex()) return std::nullopt;
    TracedFrame frame{{width, height, channels}, passesFromJson(header.at("passes"))};
    std::memcpy(frame.linear.values.data(), pixels.data(), pixels.size());
    return frame;
} catch (const Json::exception&) {
    return std::nullopt;
}

}  // namespace

fs::path ReferenceCache::defaultFolder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (cache != nullptr && *cache != '\0') return fs::path(cache) / "reflectlab/references";
    return home == nullptr ? fs::path() : fs::path(home) / ".cache/reflectlab/references";
}

std::optional<TracedFrame> ReferenceCache::load(const std::string& key) const try {
    if (folder_.empty()) return std::nullopt;
    const fs::path file = entryFile(folder_, key);
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return unpackFrame(readFile(file));
} catch (const InputError&) {
    return std::nullopt;
}

void ReferenceCache::save(const std::string& key, const TracedFrame& frame, const ProtectedInputs& inputs) {
    if (folder_.empty()) return;
    try {
        writeFile(entryFile(folder_, key), packFrame(frame), inputs);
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
        if (file.path().extension() == entryExtension) entries.emplace_back(file.last_write_time(gone), file.path());
    }
    std::ranges::sort(entries, std::greater());
    uintmax_t kept = 0;
    for (const auto& [used, file] : entries) {
        const uintmax_t bytes = fs::file_size(file, gone);
        if (!gone) kept += bytes;
        if (kept > limit) fs::remove(file, gone);
    }
}

}  // namespace rl
