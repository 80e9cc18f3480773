#include "core/gl/missing_driver.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/text.hpp"

namespace rl {
namespace {

/// The files such as "nvidia0" and "nvidia1", in order.
std::vector<std::filesystem::path> numberedFiles(const std::filesystem::path& folder, std::string_view stem) {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        const std::string name = entry.path().filename();
        if (name.starts_with(stem) && parseNumber(name.substr(stem.size()))) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::string nvidiaDriverAdvice(const std::filesystem::path& root) {
    const auto cards = numberedFiles(root / "dev", "nvidia");
    if (cards.empty()) return "";
    return fmt::format(
        "there is an NVIDIA GPU ({}), but it CANNOT BE USED, since EGL has no driver for it.\n"
        "  In a container, start it with NVIDIA_DRIVER_CAPABILITIES=graphics,utility.\n"
        "  Elsewhere, install the driver's libEGL_nvidia.so.0 (Debian: libegl-nvidia0; Ubuntu: libnvidia-gl-VERSION).\n"
        "  Either way, the vendor file /usr/share/glvnd/egl_vendor.d/10_nvidia.json must hold\n"
        R"(    {{"file_format_version": "1.0.0", "ICD": {{"library_path": "libEGL_nvidia.so.0"}}}})"
        "\n  If you cannot write there, name such a file in __EGL_VENDOR_LIBRARY_FILENAMES",
        cards.front().string());
}

std::string mesaDriverAdvice(const std::filesystem::path& root) {
    constexpr std::array<std::string_view, 4> gpuDrivers{"amdgpu", "i915", "xe", "nouveau"};
    for (const auto& node : numberedFiles(root / "dev/dri", "renderD")) {
        std::error_code missing;
        const std::string driver =
            read_symlink(root / "sys/class/drm" / node.filename() / "device/driver", missing).filename();
        if (!std::ranges::contains(gpuDrivers, driver)) continue;
        return fmt::format("there is a GPU ({}, {}), but it CANNOT BE USED, since {}", node.string(), driver,
                           access(node.c_str(), R_OK | W_OK) != 0
                               ? "you may not open that file.\n  Join its group, which is usually 'render'"
                               : "EGL has no driver with OpenGL 4.5 for it.\n  Install a Mesa that is newer than the "
                                 "card (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
    return "";
}

}  // namespace rl
