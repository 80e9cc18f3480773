#include "core/gl/device.hpp"
#include "core/gl/device_choice.hpp"
#include "core/job/method_spec.hpp"
#include "tests/fuzz/fuzzer.hpp"

void rl::fuzz(std::string_view input) {
    if (input.starts_with('-')) {
        Settings().apply({parseOverride(input.substr(1), "--set")});
    } else if (input.starts_with('#')) {
        DeviceRequest().choose(input.substr(1));
        const std::vector<DeviceAddress> cards{{"0000:3b:00.0", "GPU-ab", true}, {"", "GPU-ac", true}, {}};
        try {
            devicesGranted(input.substr(1), cards);
            devicesNamed(input.substr(1), cards);
        } catch (const DeviceError&) {
            return;
        }
    } else {
        const std::string text = MethodSpec::parse(input).text();
        if (MethodSpec::parse(text).text() != text) throw std::logic_error("a spec does not read back: " + text);
    }
}
