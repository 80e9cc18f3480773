#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/gl/device_info.hpp"

namespace rl {

namespace gl {
class EglContext;
class ProgramCache;
}  // namespace gl

/// Every EGL device, usable or not. Throws DeviceError if there is none. No Device may be open.
std::vector<ListedDevice> listDevices();

/// With neither `index` nor `card`, it is the GPU that CUDA_VISIBLE_DEVICES grants, or else hardware is preferred.
struct DeviceRequest {
    std::optional<int> index;
    std::string card;  ///< A PCI address, or a UUID or the start of one.
    bool requireGpu = false;
    bool debug = false;  ///< Without a debug context, a driver need not report undefined behaviour.

    /// Sets `index` or `card` from the value of --device. Throws InputError.
    void choose(std::string_view name);
};

/// A headless OpenGL 4.5 context, current on the thread that made it, and the programs compiled for it.
class Device {
public:
    explicit Device(const DeviceRequest& request = {});
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] gl::ProgramCache& programs() { return *programs_; }

    /// Whether this thread's open device was reset or ran out of memory. After that, only a new Device can be trusted.
    [[nodiscard]] static bool lost();

    /// Whether renderers made from now on drive it as a GPU: with timestamps, compute shaders, batched draws and no
    /// waiting. It starts true for hardware. Tests set it on a software device too, to run that code.
    bool drivenAsGpu = false;

    /// Written to each scratch texture as it is lent. A picture that depends on it has read an undefined texel.
    std::optional<float> scratchFill;

private:
    std::unique_ptr<gl::EglContext> context_;
    std::unique_ptr<gl::ProgramCache> programs_;
};

}  // namespace rl
