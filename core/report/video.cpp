#include "core/report/video.hpp"

#include "core/io/module.hpp"

namespace rl {

std::string encodeVideo(const Video& video) {
    std::string bytes;
    reinterpret_cast<decltype(&reflectlabEncodeVideo)>(
        moduleExport(REFLECTLAB_VIDEO_MODULE, "reflectlabEncodeVideo", "videos"))(video, bytes);
    return bytes;
}

}  // namespace rl
