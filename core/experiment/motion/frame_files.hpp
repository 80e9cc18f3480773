#pragma once

#include "core/experiment/motion/motion.hpp"

namespace rl {

/// "STEM/0007.png"
std::string frameFile(std::string_view stem, int frame);

/// Deletes the frames that earlier runs wrote outside `frames`, unless both are ranges of the one run that `run`
/// names. A hidden file beside the frames lists them, so no other file is ever deleted.
void removeStaleFrames(const std::filesystem::path& folder, std::string_view stem, const FrameRange& frames,
                       const std::string& run, const ProtectedInputs& inputs);

}  // namespace rl
