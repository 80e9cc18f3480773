#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rl {

struct FoundFile {
    std::filesystem::path path;
    bool elsewhere = false;  ///< It has the right name, but not in the folder that was named.
};

/// The file that a model in `folder` means by `reference`, which was perhaps written on another system. Backslashes,
/// letter case and percent-encoding are forgiven. Then leading folders are dropped one by one, and at last the bare
/// name is tried in a `textures` folder inside and beside `folder`.
std::optional<FoundFile> findReferencedFile(const std::filesystem::path& folder, std::string_view reference);

std::string percentDecoded(std::string_view uri);

}  // namespace rl
