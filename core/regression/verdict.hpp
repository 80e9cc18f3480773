#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/image/tolerance.hpp"
#include "core/report/report.hpp"

namespace rl {

/// Whether an image is near enough to its reference.
struct Verdict {
    std::optional<Difference> difference;  ///< None if the two could not be compared.
    std::vector<std::string> problems;     ///< None if it is.
};

/// The mask in an image file, which is then a protected input; empty for an empty path. Throws InputError if it
/// selects nothing, since every image would pass.
ImageF readMask(const std::filesystem::path& file);

/// Throws InputError if the mask is not of the pictures' size.
Verdict judge(Picture reference, Picture test, const ImageF& mask, const Tolerance& tolerance);

/// What fails a render whatever its reference shows, and keeps it from becoming one.
std::vector<std::string> renderFaults(const ImageF& linear, const std::vector<std::string>& missingTextures);

}  // namespace rl
