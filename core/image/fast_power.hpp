#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

/// Branch-free powers, good to a few parts in a million. Unlike std::pow, a loop of them vectorises.
namespace rl::fast {

/// For x >= 0. Zero gives -127.
inline float log2(float x) {
    constexpr auto rootHalf = std::bit_cast<int32_t>(std::numbers::sqrt2_v<float> / 2);
    const auto bits = std::bit_cast<int32_t>(x);
    const int32_t exponent = (bits - rootHalf) >> 23;
    const auto mantissa = std::bit_cast<float>(bits - (exponent << 23));
    // ln m = 2 atanh((m - 1) / (m + 1)), whose series is short for m within a factor of root 2 of 1.
    const float z = (mantissa - 1) / (mantissa + 1);
    const float series = z * (1 + z * z * (1 / 3.0F + z * z * (1 / 5.0F + z * z * (1 / 7.0F))));
    return static_cast<float>(exponent) + 2 * std::numbers::log2e_v<float> * series;
}

/// For x from -127 to 127.
inline float exp2(float x) {
    const auto biased = static_cast<int32_t>(x + 127.5F);
    const float t = (x - static_cast<float>(biased - 127)) * std::numbers::ln2_v<float>;
    const float series = 1 + t * (1 + t * (1 / 2.0F + t * (1 / 6.0F + t * (1 / 24.0F + t * (1 / 120.0F)))));
    return series * std::bit_cast<float>(biased << 23);
}

/// For base >= 0 and an exponent from 0 to 1.
inline float pow(float base, float exponent) { return base > 0 ? exp2(exponent * log2(base)) : 0; }

}  // namespace rl::fast
