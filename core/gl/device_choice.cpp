#include "core/gl/device_choice.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace rl {
namespace {

std::optional<unsigned> parseHex(std::string_view text, unsigned most) {
    unsigned value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
    return error == std::errc() && end == text.data() + text.size() && value <= most ? std::optional(value)
                                                                                     : std::nullopt;
}

/// A UUID's hexadecimal digits, or nothing if the text is no UUID. Without NVIDIA's prefix it takes eight to tell.
std::string uuidDigits(std::string_view text) {
    std::string digits = lowercase(text);
    const bool prefixed = digits.starts_with("gpu-");
    if (prefixed) digits.erase(0, 4);
    std::erase(digits, '-');
    const bool isHex = digits.find_first_not_of("0123456789abcdef") == std::string::npos;
    return isHex && digits.size() <= 32 && (prefixed || digits.size() >= 8) ? digits : "";
}

std::vector<int> devicesWhere(std::span<const DeviceAddress> devices, const auto& accepts) {
    std::vector<int> found;
    for (size_t index = 0; index < devices.size(); ++index) {
        if (accepts(devices[index])) found.push_back(static_cast<int>(index));
    }
    return found;
}

std::vector<int> devicesWithUuid(std::string_view start, std::span<const DeviceAddress> devices) {
    const std::string digits = uuidDigits(start);
    const std::vector<int> found = devicesWhere(devices, [&](const DeviceAddress& device) {
        return !digits.empty() && uuidDigits(device.uuid).starts_with(digits);
    });
    const auto uuidAt = [&](int index) { return uuidDigits(devices[static_cast<size_t>(index)].uuid); };
    if (std::ranges::adjacent_find(found, std::not_equal_to(), uuidAt) != found.end()) {
        throw DeviceError("the UUIDs of several devices start with {}; give more of it", start);
    }
    return found;
}

std::optional<int> gpuNumber(std::string_view entry) { return parseWholeNumber(entry, 0, 1e6); }

}  // namespace

std::optional<std::string> parsePciAddress(std::string_view text) {
    const size_t dot = text.find('.');
    if (dot == std::string_view::npos) return std::nullopt;
    std::vector<std::string> fields = split(text.substr(0, dot), ':');
    if (fields.size() == 2) fields.insert(fields.begin(), "0");
    if (fields.size() != 3) return std::nullopt;
    const auto domain = parseHex(fields[0], ~0U);
    const auto bus = parseHex(fields[1], 0xFF);
    const auto slot = parseHex(fields[2], 0x1F);
    const auto function = parseHex(text.substr(dot + 1), 7);
    if (!domain || !bus || !slot || !function) return std::nullopt;
    return fmt::format("{:04x}:{:02x}:{:02x}.{}", *domain, *bus, *slot, *function);
}

bool isCardName(std::string_view text) { return parsePciAddress(text) || !uuidDigits(text).empty(); }

std::vector<int> devicesNamed(std::string_view name, std::span<const DeviceAddress> devices) {
    const auto pci = parsePciAddress(name);
    std::vector<int> found = pci ? devicesWhere(devices, [&](const DeviceAddress& one) { return one.pci == *pci; })
                                 : devicesWithUuid(name, devices);
    if (found.empty()) {
        throw DeviceError("no device has the {} {}; `reflectlab devices` lists them", pci ? "PCI address" : "UUID",
                          name);
    }
    return found;
}

bool grantsNoGpu(std::string_view variable) {
    const std::string first = lowercase(trim(variable.substr(0, variable.find(','))));
    return !gpuNumber(first) && !first.starts_with("gpu-") && !first.starts_with("mig-");
}

std::vector<int> devicesGranted(std::string_view variable, std::span<const DeviceAddress> devices) {
    if (grantsNoGpu(variable)) return {};
    std::vector<int> cards = devicesWhere(devices, [](const DeviceAddress& device) { return device.nvidia; });
    std::ranges::stable_sort(cards, {}, [&](int index) { return devices[static_cast<size_t>(index)].pci; });
    std::vector<int> granted;
    for (const std::string& entry : split(variable, ',')) {
        std::vector<int> found = devicesWithUuid(entry, devices);
        if (const auto number = gpuNumber(entry); number && *number < std::ssize(cards)) {
            found = {cards[static_cast<size_t>(*number)]};
        }
        if (found.empty()) break;  // CUDA also ignores all that follows a bad entry.
        granted.push_back(found.front());
    }
    if (!granted.empty()) return granted;
    if (lowercase(trim(variable)).starts_with("mig-")) {
        throw DeviceError("CUDA_VISIBLE_DEVICES grants a MIG instance, which has no OpenGL; ask for a whole GPU");
    }
    throw DeviceError(
        "CUDA_VISIBLE_DEVICES={} names none of the {} NVIDIA GPU(s) that EGL has here; correct it, or use --device",
        variable, cards.size());
}

}  // namespace rl
