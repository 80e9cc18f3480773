#include <algorithm>

#include "cli/commands.hpp"
#include "core/gl/device.hpp"
#include "core/report/table.hpp"

namespace rl::cli {

ExitCode devicesCommand(CommandLine& line) {
    line.parse();

    const std::vector<ListedDevice> devices = listDevices();
    Table table{{"device", "kind", "renderer", "version", "timer", "pci", "uuid"}};
    for (const ListedDevice& device : devices) {
        const std::string kind = device.software ? "software" : "hardware";
        table.rows.push_back({std::to_string(device.index), device.problem.empty() ? kind : "unusable", device.renderer,
                              device.problem.empty() ? device.version : device.problem, device.timer,
                              device.address.pci, device.address.uuid});
    }
    table.print();
    if (!std::ranges::contains(devices, "", &ListedDevice::problem)) throw DeviceError("no device offers OpenGL 4.5.");
    return ExitCode::success;
}

}  // namespace rl::cli
