#include "core/gl/device.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/gl/device_choice.hpp"
#include "core/gl/egl_context.hpp"
#include "core/gl/egl_devices.hpp"
#include "core/gl/missing_driver.hpp"
#include "core/gl/program_cache.hpp"

namespace rl {
namespace {

using ContextPointer = std::unique_ptr<gl::EglContext>;

/// Schedulers name a job's GPUs in it. CUDA obeys it, and EGL does not.
const char* grantedGpus() { return std::getenv("CUDA_VISIBLE_DEVICES"); }

void warnOfUnusableGpus(bool hasNvidiaDevice, bool hasHardware) {
    const bool wantsNvidia = grantedGpus() == nullptr || !grantsNoGpu(grantedGpus());
    for (const std::string& advice :
         {hasNvidiaDevice || !wantsNvidia ? "" : nvidiaDriverAdvice(), hasHardware ? "" : mesaDriverAdvice()}) {
        if (!advice.empty()) log::warning("{}", advice);
    }
}

int countDevices() {
    const auto count = static_cast<int>(gl::eglDevices().size());
    if (count > 0) return count;
    warnOfUnusableGpus(false, false);
    throw DeviceError(
        "no EGL device was found. Install your GPU's EGL driver, or Mesa's software renderer "
        "(Debian: libegl-mesa0 and libgl1-mesa-dri)");
}

/// The first of the candidates that is hardware, or else the first that works. `failure` starts the error.
ContextPointer openBest(const std::vector<int>& candidates, bool debug, std::string_view failure) {
    std::optional<int> software;
    std::string problems;
    for (const int index : candidates) {
        try {
            auto context = std::make_unique<gl::EglContext>(index, debug);
            if (!context->info().software || (index == candidates.back() && !software)) return context;
            software = software.value_or(index);
        } catch (const DeviceError& error) {
            problems += fmt::format("\n  {}", error.what());
        }
    }
    if (software) return std::make_unique<gl::EglContext>(*software, debug);
    throw DeviceError("{}{}", failure, problems);
}

ContextPointer openNamedCard(const DeviceRequest& request) {
    const std::vector<DeviceAddress> addresses = gl::eglDeviceAddresses();
    if (std::ranges::none_of(addresses, &DeviceAddress::nvidia)) warnOfUnusableGpus(false, true);
    ContextPointer context = openBest(devicesNamed(request.card, addresses), request.debug,
                                      fmt::format("the device {} is not usable.", request.card));
    if (!context->info().software) return context;
    throw DeviceError("EGL has no driver for the device {}, and would render in software", request.card);
}

ContextPointer openAutomatically(int count, bool debug) {
    std::vector<int> candidates(static_cast<size_t>(count));
    std::ranges::iota(candidates, 0);
    const bool hasNvidiaDevice = gl::hasNvidiaDevice();
    if (hasNvidiaDevice && grantedGpus() != nullptr) {
        const std::vector<DeviceAddress> addresses = gl::eglDeviceAddresses();
        if (const std::vector<int> granted = devicesGranted(grantedGpus(), addresses); !granted.empty()) {
            return openBest(granted, debug, "no GPU that CUDA_VISIBLE_DEVICES grants is usable.");
        }
        log::info("CUDA_VISIBLE_DEVICES='{}' hides every NVIDIA GPU", grantedGpus());
        std::erase_if(candidates, [&](int index) { return addresses[static_cast<size_t>(index)].nvidia; });
    }
    ContextPointer context = openBest(
        candidates, debug, "no EGL device is usable. For software rendering, install libgl1-mesa-dri (Debian).");
    warnOfUnusableGpus(hasNvidiaDevice, !context->info().software);
    return context;
}

ContextPointer openDevice(const DeviceRequest& request) {
    const int count = countDevices();
    if (request.index && (*request.index < 0 || *request.index >= count)) {
        throw DeviceError("there is no device {}; `reflectlab devices` lists 0 to {}", *request.index, count - 1);
    }
    ContextPointer context = request.index          ? std::make_unique<gl::EglContext>(*request.index, request.debug)
                             : request.card.empty() ? openAutomatically(count, request.debug)
                                                    : openNamedCard(request);
    if (request.requireGpu && context->info().software) {
        throw DeviceError("a GPU is required, but {} renders in software. Is the GPU's EGL driver installed?",
                          context->info().renderer);
    }
    return context;
}

}  // namespace

void DeviceRequest::choose(std::string_view name) {
    index = parseWholeNumber(name, 0, 255);
    card = index ? "" : trim(name);
    if (!index && !isCardName(card)) {
        throw InputError("--device must be a number, a UUID or a PCI address from `reflectlab devices`, not '{}'.",
                         name);
    }
}

std::vector<ListedDevice> listDevices() {
    std::vector<ListedDevice> devices(static_cast<size_t>(countDevices()));
    const std::vector<DeviceAddress> addresses = gl::eglDeviceAddresses();
    for (int index = 0; ListedDevice& device : devices) {
        const DeviceAddress& address = addresses.at(static_cast<size_t>(index));
        try {
            device = {gl::EglContext(index).info(), address};
        } catch (const DeviceError& error) {
            device = {{.index = index}, address, error.what()};
        }
        ++index;
    }
    const auto isHardware = [](const ListedDevice& device) { return device.problem.empty() && !device.software; };
    warnOfUnusableGpus(std::ranges::any_of(addresses, &DeviceAddress::nvidia),
                       std::ranges::any_of(devices, isHardware));
    return devices;
}

Device::Device(const DeviceRequest& request)
    : context_(openDevice(request)), programs_(std::make_unique<gl::ProgramCache>()) {
    drivenAsGpu = !info().software;
}

Device::~Device() = default;

const DeviceInfo& Device::info() const { return context_->info(); }

bool Device::lost() { return gl::EglContext::lost(); }

}  // namespace rl
