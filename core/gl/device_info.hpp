#pragma once

#include <string>

namespace rl {

struct DeviceInfo {
    int index = 0;
    std::string renderer;
    std::string vendor;
    std::string version;
    std::string timer;  ///< How passes are timed: "gpu-timestamps" or "fenced-wall-clock".
    bool software = false;
};

/// Which card a device is. What its driver does not tell is empty.
struct DeviceAddress {
    std::string pci;      ///< Such as "0000:3b:00.0".
    std::string uuid;     ///< NVIDIA's start with "GPU-", as in nvidia-smi.
    bool nvidia = false;  ///< The driver is NVIDIA's own.
};

struct ListedDevice : DeviceInfo {
    DeviceAddress address;
    std::string problem;  ///< Why the device cannot be used; empty if it can.
};

}  // namespace rl
