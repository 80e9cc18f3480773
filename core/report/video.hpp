#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/image/image.hpp"

namespace rl {

inline const std::vector<std::string_view> videoFormats{"mp4", "webm"};

struct Video {
    std::string format;  ///< One of `videoFormats`.
    double framesPerSecond = 24;
    size_t frameCount = 0;
    std::function<Image8(size_t)> frame;  ///< sRGB-encoded RGB, all of one size. Each is asked for once, in order.
};

/// The bytes of a file: H.264 in MP4, or VP9 in WebM. Players want even sides, so an odd one gains a pixel. It loads
/// the module that core/video builds. Throws OutputError.
std::string encodeVideo(const Video& video);

/// The module's one export.
extern "C" [[gnu::visibility("default")]] void reflectlabEncodeVideo(const Video& video, std::string& bytes);

}  // namespace rl
