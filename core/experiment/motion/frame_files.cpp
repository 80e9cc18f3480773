#include "core/experiment/motion/frame_files.hpp"

#include <fmt/ranges.h>

#include <fstream>
#include <set>

#include "core/io/files.hpp"

namespace rl {

std::string frameFile(std::string_view stem, int frame) { return fmt::format("{}/{:04}.png", stem, frame); }

void removeStaleFrames(const std::filesystem::path& folder, std::string_view stem, const FrameRange& frames,
                       const std::string& run, const ProtectedInputs& inputs) {
    const std::filesystem::path list = folder / stem / ".frames";
    std::set<int> kept;
    for (int frame = frames.first; frame <= frames.last; ++frame) kept.insert(frame);

    std::ifstream earlier(list);
    std::string earlierRun;
    earlier >> earlierRun;
    for (int frame = 0; earlier >> frame;) {
        if (!frames.whole && earlierRun == run) kept.insert(frame);
        const std::filesystem::path file = folder / frameFile(stem, frame);
        std::error_code alreadyGone;
        if (!kept.contains(frame) && !inputs.contains(file)) std::filesystem::remove(file, alreadyGone);
    }
    writeFile(list, fmt::format("{}\n{}\n", run, fmt::join(kept, " ")), inputs);
}

}  // namespace rl
