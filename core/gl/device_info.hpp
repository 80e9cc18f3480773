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
    std::string problem;  ///< Why the device cannot be used; empty if it can.
};

}  // namespace rl
