#include "core/io/model/file_search.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/base/text.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> entryIgnoringCase(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    if (fs::exists(folder / name, ignored)) return folder / name;
    const std::string wanted = lowercase(name.string());
    std::optional<fs::path> found;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const fs::path candidate = folder / entry.path().filename();
        // If several match, the first in alphabetical order wins, because a folder's own order is arbitrary.
        if (lowercase(candidate.filename().string()) == wanted && (!found || candidate < *found)) found = candidate;
    }
    return found;
}

std::optional<fs::path> fileIgnoringCase(fs::path path, std::span<const fs::path> steps) {
    for (const fs::path& step : steps) {
        const auto entry = entryIgnoringCase(path, step);
        if (!entry) return std::nullopt;
        path = *entry;
    }
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? std::optional(path) : std::nullopt;
}

}  // namespace

std::optional<FoundFile> findReferencedFile(const fs::path& folder, std::string_view reference) {
    if (reference.starts_with("file://")) reference.remove_prefix(7);
    std::vector<std::vector<fs::path>> spellings;
    for (std::string spelling : {std::string(reference), percentDecoded(reference)}) {
        std::ranges::replace(spelling, '\\', '/');
        const fs::path path(spelling);
        if (!path.empty()) spellings.emplace_back(path.begin(), path.end());
    }
    for (const auto& steps : spellings) {
        if (auto found = fileIgnoringCase(folder, steps)) return FoundFile{*found};
    }
    for (const auto& steps : spellings) {
        for (size_t dropped = 1; dropped < steps.size(); ++dropped) {
            if (auto found = fileIgnoringCase(folder, std::span(steps).subspan(dropped))) {
                return FoundFile{*found, true};
            }
        }
        for (const char* base : {".", ".."}) {
            if (auto found = fileIgnoringCase(folder, std::vector<fs::path>{base, "textures", steps.back()})) {
                return FoundFile{*found, true};
            }
        }
    }
    return std::nullopt;
}

std::string percentDecoded(std::string_view uri) {
    std::string decoded;
    for (size_t at = 0; at < uri.size(); ++at) {
        uint8_t byte = 0;
        const char* digits = uri.data() + at + 1;
        const bool escaped =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? static_cast<char>(byte) : uri[at];
        if (escaped) at += 2;
    }
    return decoded;
}

}  // namespace rl
