#pragma once

#include <filesystem>

#include "core/experiment/motion/motion.hpp"

namespace rl {

/// The file of each frame from 0 to the range's last, in another renderer's folder. Its pictures count in the order of
/// the last number in their names, from frame 0, whatever number that starts at. Throws InputError if there are too
/// few, or if their numbers repeat or have a gap.
std::vector<std::filesystem::path> outsideFrames(const std::filesystem::path& folder, const FrameRange& frames);

}  // namespace rl
