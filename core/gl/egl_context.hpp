#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/gl/device_info.hpp"

namespace rl::gl {

/// An OpenGL 4.5 core context without a window, on one EGL device. It is current while it lives.
class EglContext {
public:
    /// Throws DeviceError if the device cannot give such a context.
    explicit EglContext(int index, bool debug = false);
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext() = default;

    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    /// See Device::lost. It asks the current context.
    [[nodiscard]] static bool lost();

private:
    struct Terminate {
        void operator()(void* display) const;
    };

    std::unique_ptr<void, Terminate> display_;
    DeviceInfo info_;
};

/// Throws DeviceError if the current context has reported an error, run out of memory or been lost.
void checkErrors();

}  // namespace rl::gl
