#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/image/tolerance.hpp"
#include "core/io/image_file.hpp"
#include "core/report/report.hpp"

namespace rl {

/// Whether an image is near enough to its reference.
struct Verdict {
    std::optional<Difference> difference;  ///< It is unset if the two could not be compared.
    std::vector<std::string> problems;     ///< Why the image fails. It passes if there are none.
    std::vector<std::string> unmeasured;   ///< Differences outside the picture, which do not fail it.
};

/// Reads a mask from an image file. An empty path gives an empty mask. Throws InputError if it
/// selects nothing, since every image would pass.
ImageF readMask(const std::filesystem::path& file);

/// No limit applies to the channels that a viewer does not show, so a difference in them fails only where the
/// tolerance allows no changed pixel. Throws InputError if the mask is not of the pictures' size.
Verdict judge(ViewedImage reference, ViewedImage test, const ImageF& mask, const Tolerance& tolerance);

/// The faults that fail a render whatever its reference shows. A render that has one never becomes a reference.
std::vector<std::string> renderFaults(const ImageF& linear, const std::vector<std::string>& missingTextures);

}  // namespace rl
