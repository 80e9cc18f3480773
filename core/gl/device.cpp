#include "core/gl/device.hpp"

#include "core/base/error.hpp"
#include "core/gl/egl_context.hpp"
#include "core/gl/program_cache.hpp"

namespace rl {
namespace {

using ContextPointer = std::unique_ptr<gl::EglContext>;

ContextPointer openPreferringHardware(bool debug) {
    const int count = gl::EglContext::deviceCount();
    std::optional<int> software;
    std::string problems;
    for (int index = 0; index < count; ++index) {
        try {
            auto context = std::make_unique<gl::EglContext>(index, debug);
            if (!context->info().software || (index == count - 1 && !software)) return context;
            software = software.value_or(index);
        } catch (const DeviceError& error) {
            problems += fmt::format("\n  {}", error.what());
        }
    }
    if (software) return std::make_unique<gl::EglContext>(*software, debug);
    throw DeviceError("no EGL device is usable. For software rendering, install libgl1-mesa-dri (Debian).{}", problems);
}

ContextPointer openDevice(const DeviceRequest& request) {
    if (const int count = gl::EglContext::deviceCount();
        request.index && (*request.index < 0 || *request.index >= count)) {
        throw DeviceError("there is no device {}; `reflectlab devices` lists 0 to {}", *request.index, count - 1);
    }
    ContextPointer context = request.index ? std::make_unique<gl::EglContext>(*request.index, request.debug)
                                           : openPreferringHardware(request.debug);
    if (request.requireGpu && context->info().software) {
        throw DeviceError("a GPU is required, but {} renders in software. Is the GPU's EGL driver installed?",
                          context->info().renderer);
    }
    return context;
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (int index = 0; index < gl::EglContext::deviceCount(); ++index) {
        try {
            devices.push_back(gl::EglContext(index).info());
        } catch (const DeviceError& error) {
            devices.push_back({.index = index, .problem = error.what()});
        }
    }
    return devices;
}

Device::Device(const DeviceRequest& request)
    : context_(openDevice(request)), programs_(std::make_unique<gl::ProgramCache>()) {
    drivenAsGpu = !info().software;
}

Device::~Device() = default;

const DeviceInfo& Device::info() const { return context_->info(); }

}  // namespace rl
