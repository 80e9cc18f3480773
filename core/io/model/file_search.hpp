#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rl {

/// The file that a model in `folder` means by `reference`, which was perhaps written on another system. Backslashes,
/// letter case and percent-encoding are forgiven. Then leading folders are dropped one by one, and at last the bare
/// name is tried in a `textures` folder inside and beside `folder`.
std::optional<std::filesystem::path> findReferencedFile(const std::filesystem::path& folder,
                                                        std::string_view reference);

std::string percentDecoded(std::string_view uri);

}  // namespace rl
