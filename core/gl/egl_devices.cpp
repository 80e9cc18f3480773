#include "core/gl/egl_devices.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>

#include "core/base/text.hpp"
#include "core/gl/device_choice.hpp"

namespace rl::gl {
namespace {

std::string deviceString(EGLDeviceEXT device, EGLint name) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* text = query != nullptr ? query(device, name) : nullptr;
    return text != nullptr ? text : "";
}

std::string uuidOf(EGLDeviceEXT device) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICEBINARYEXTPROC>(eglGetProcAddress("eglQueryDeviceBinaryEXT"));
    std::array<uint8_t, 16> bytes{};
    EGLint size = 0;
    if (query == nullptr || query(device, EGL_DEVICE_UUID_EXT, bytes.size(), bytes.data(), &size) == EGL_FALSE)
        return "";
    const auto digits = [&](size_t first, size_t count) {
        return fmt::join(std::span(bytes).subspan(first, count), "");
    };
    return fmt::format("{:02x}-{:02x}-{:02x}-{:02x}-{:02x}", digits(0, 4), digits(4, 2), digits(6, 2), digits(8, 2),
                       digits(10, 6));
}

std::string pciAddressOfNode(const std::filesystem::path& node) {
    std::error_code missing;
    const auto card = canonical("/sys/class/drm" / node.filename() / "device", missing);
    return parsePciAddress(card.filename().string()).value_or("");
}

bool offers(EGLDeviceEXT device, std::string_view extension) {
    return std::ranges::contains(split(deviceString(device, EGL_EXTENSIONS), ' '), extension);
}

bool isNvidia(EGLDeviceEXT device) { return offers(device, "EGL_NV_device_cuda"); }

DeviceAddress addressOf(EGLDeviceEXT device) {
    DeviceAddress address{.nvidia = isNvidia(device)};
    if (offers(device, "EGL_EXT_device_persistent_id")) address.uuid = uuidOf(device);
    if (address.nvidia && !address.uuid.empty()) address.uuid.insert(0, "GPU-");
    if (offers(device, "EGL_EXT_device_drm"))
        address.pci = pciAddressOfNode(deviceString(device, EGL_DRM_DEVICE_FILE_EXT));
    return address;
}

/// The cards that nvidia-smi lists, from the library behind it. That comes with the driver, without a header.
std::vector<DeviceAddress> nvidiaCards() {
    struct PciInfo {
        std::array<char, 16> shortAddress;
        std::array<unsigned, 5> numbers;
        std::array<char, 32> address;
    };
    void* const nvml = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
    const auto succeeds = [&]<class... Args>(const char* name, Args... arguments) {
        const auto function = reinterpret_cast<int (*)(Args...)>(dlsym(nvml, name));
        return function != nullptr && function(arguments...) == 0;
    };
    if (nvml == nullptr || !succeeds("nvmlInit_v2")) return {};
    std::vector<DeviceAddress> cards;
    unsigned count = 0;
    succeeds("nvmlDeviceGetCount_v2", &count);
    for (unsigned index = 0; index < count; ++index) {
        void* card = nullptr;
        std::array<char, 96> uuid{};
        PciInfo pci{};
        if (succeeds("nvmlDeviceGetHandleByIndex_v2", index, &card) &&
            succeeds("nvmlDeviceGetUUID", card, uuid.data(), unsigned{uuid.size()}) &&
            succeeds("nvmlDeviceGetPciInfo_v3", card, &pci)) {
            cards.push_back({parsePciAddress(pci.address.data()).value_or(""), uuid.data(), true});
        }
    }
    succeeds("nvmlShutdown");
    return cards;
}

}  // namespace

std::vector<void*> eglDevices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLint count = 0;
    if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
    std::vector<EGLDeviceEXT> devices(static_cast<size_t>(count));
    query(count, devices.data(), &count);
    devices.resize(static_cast<size_t>(count));
    return devices;
}

std::vector<DeviceAddress> eglDeviceAddresses() {
    std::vector<DeviceAddress> addresses;
    std::ranges::transform(eglDevices(), std::back_inserter(addresses), addressOf);
    // A container often has no DRM node to tell a card's PCI address, and older drivers give EGL no UUID.
    const auto incomplete = [](const DeviceAddress& one) {
        return one.nvidia && (one.pci.empty() || one.uuid.empty());
    };
    if (std::ranges::none_of(addresses, incomplete)) return addresses;
    for (const DeviceAddress& card : nvidiaCards()) {
        for (DeviceAddress& address : addresses) {
            if (incomplete(address) && (address.uuid == card.uuid || address.pci == card.pci)) address = card;
        }
    }
    return addresses;
}

bool hasNvidiaDevice() { return std::ranges::any_of(eglDevices(), isNvidia); }

}  // namespace rl::gl
