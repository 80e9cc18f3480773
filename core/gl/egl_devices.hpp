#pragma once

#include <vector>

#include "core/gl/device_info.hpp"

namespace rl::gl {

/// EGL's handles of its devices, in its own order. There may be none.
std::vector<void*> eglDevices();

/// Which card each of those is. No context is opened, so none appears on a GPU that belongs to someone else.
std::vector<DeviceAddress> eglDeviceAddresses();

bool hasNvidiaDevice();

}  // namespace rl::gl
