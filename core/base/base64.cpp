#include "core/base/base64.hpp"

#include <array>
#include <cstdint>

namespace rl {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encodeBase64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < group.size(); ++i) bits |= uint32_t{static_cast<uint8_t>(group[i])} << (16 - 8 * i);
        for (size_t i = 0; i <= group.size(); ++i) text[start / 3 * 4 + i] = base64Digits[(bits >> (18 - 6 * i)) & 63U];
    }
    return text;
}

std::optional<std::string> decodeBase64(std::string_view text) {
    std::array<int8_t, 256> values{};
    values.fill(-1);
    int8_t next = 0;
    for (const char digit : base64Digits) values.at(static_cast<uint8_t>(digit)) = next++;

    std::string bytes;
    unsigned bits = 0;
    unsigned held = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const int8_t value = values.at(static_cast<uint8_t>(letter));
        if (value < 0) return std::nullopt;
        bits = bits << 6U | static_cast<uint8_t>(value);
        held += 6;
        if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    return bytes;
}

}  // namespace rl
