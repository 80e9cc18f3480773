#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/gl/device_info.hpp"

namespace rl {

namespace gl {
class EglContext;
class ProgramCache;
}  // namespace gl

/// Every EGL device, usable or not. Throws DeviceError if there is none. No Device may be open.
std::vector<DeviceInfo> listDevices();

struct DeviceRequest {
    std::optional<int> index;  ///< Without one, hardware is preferred.
    bool requireGpu = false;
    bool debug = false;  ///< Without a debug context, a driver need not report undefined behaviour.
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
