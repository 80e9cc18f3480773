#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/log.hpp"

namespace rl {

/// Each fuzzer defines it. Any input may be refused with an InputError; nothing else may go wrong.
void fuzz(std::string_view input);

}  // namespace rl

// NOLINTNEXTLINE(misc-definitions-in-headers): libFuzzer's entry, once a program.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rl::log::setLevel(rl::log::Level::error);
    try {
        rl::fuzz({reinterpret_cast<const char*>(data), size});
    } catch (const rl::InputError&) {
        return 0;
    }
    return 0;
}
