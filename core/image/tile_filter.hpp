#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "core/base/parallel.hpp"
#include "core/image/image.hpp"

/// Marks a function whose loops are worth AVX2. It is built twice, and chosen when the program loads.
#if defined(__x86_64__) && !defined(__clang__)
#define RL_VECTORIZED [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define RL_VECTORIZED
#endif

/// Separable filters on tiles that fit in a core's cache. Every loop has a fixed length, so compilers vectorise it.
namespace rl::tile {

inline constexpr int width = 160;
inline constexpr int height = 60;
inline constexpr int margin = 12;  ///< At least the widest filter's radius, and keeps rows a multiple of 8 long.
inline constexpr int paddedWidth = width + 2 * margin;
inline constexpr int paddedHeight = height + 2 * margin;

struct alignas(32) Row : std::array<float, width> {};
struct alignas(32) PaddedRow : std::array<float, paddedWidth> {};
/// One channel of a tile and its margin.
using Plane = std::array<PaddedRow, paddedHeight>;

template <int Radius>
using Kernel = std::array<float, static_cast<size_t>(2 * Radius + 1)>;

template <int Radius, class Weight>
Kernel<Radius> sampleKernel(Weight weightAtOffset) {
    Kernel<Radius> kernel{};
    for (int i = -Radius; i <= Radius; ++i) kernel[i + Radius] = weightAtOffset(static_cast<float>(i));
    return kernel;
}

inline float bell(float offset, float sigma) { return std::exp(-offset * offset / (2 * sigma * sigma)); }

/// The weights sum to 1. `sigma` is in pixels.
template <int Radius>
Kernel<Radius> gaussian(float sigma) {
    Kernel<Radius> kernel = sampleKernel<Radius>([&](float offset) { return bell(offset, sigma); });
    const float sum = std::accumulate(kernel.begin(), kernel.end(), 0.0F);
    for (float& weight : kernel) weight /= sum;
    return kernel;
}

/// Filters each column, at the tile's row `y`.
template <size_t Taps>
RL_VECTORIZED PaddedRow down(const Plane& plane, int y, std::array<float, Taps> kernel) {
    const PaddedRow* rows = &plane[y + margin - Taps / 2];
    PaddedRow result;
#pragma omp simd
    for (int x = 0; x < paddedWidth; ++x) {
        float sum = 0;
#pragma GCC unroll 32
        for (size_t tap = 0; tap < Taps; ++tap) sum += kernel[tap] * rows[tap][x];
        result[x] = sum;
    }
    return result;
}

template <size_t Taps>
RL_VECTORIZED Row across(const PaddedRow& row, std::array<float, Taps> kernel) {
    const float* first = &row[margin - Taps / 2];
    Row result;
#pragma omp simd
    for (int x = 0; x < width; ++x) {
        float sum = 0;
#pragma GCC unroll 32
        for (size_t tap = 0; tap < Taps; ++tap) sum += kernel[tap] * first[x + tap];
        result[x] = sum;
    }
    return result;
}

/// Fills `planes` with `decode` of R, G and B, for the tile at `origin`. The image's edges repeat outward.
template <class T, class Decode>
void load(const Image<T>& image, ivec2 origin, Decode decode, std::array<Plane, 3>& planes) {
    std::array<int, paddedWidth> offsets{};
    for (int x = 0; x < paddedWidth; ++x) {
        offsets[x] = std::clamp(origin.x + x - margin, 0, image.width - 1) * image.channels;
    }
    for (int y = 0; y < paddedHeight; ++y) {
        const T* row = image.pixel(0, std::clamp(origin.y + y - margin, 0, image.height - 1));
        for (int x = 0; x < paddedWidth; ++x) {
            for (int c = 0; c < 3; ++c) planes[c][y][x] = decode(row[offsets[x] + c]);
        }
    }
}

/// Stores `rowAt(y)` for each row of the tile at `origin`, as far as it lies in `map`.
template <class RowAt>
void store(ImageF& map, ivec2 origin, RowAt rowAt) {
    for (int y = 0; y < std::min(height, map.height - origin.y); ++y) {
        const Row row = rowAt(y);
        std::copy_n(row.begin(), std::min(width, map.width - origin.x), map.pixel(origin.x, origin.y + y));
    }
}

template <class T>
bool equalAround(const Image<T>& first, const Image<T>& second, ivec2 origin) {
    if (first.channels != second.channels) return false;
    const ivec2 low = glm::max(origin - margin, 0);
    const ivec2 high = glm::min(origin + ivec2(width, height) + margin, first.size());
    for (int y = low.y; y < high.y; ++y) {
        if (!std::equal(first.pixel(low.x, y), first.pixel(high.x, y), second.pixel(low.x, y))) return false;
    }
    return true;
}

/// Returns a one-channel map. `fill(origin, map)` writes the tiles near a difference between the images, and all other
/// pixels hold `whereEqual`.
template <class T, class Fill>
ImageF mapDifferences(const Image<T>& first, const Image<T>& second, float whereEqual, Fill fill) {
    if (first.size() != second.size() || std::min(first.channels, second.channels) < 3) {
        throw std::logic_error("a metric needs two colour images of one size");
    }
    ImageF map(first.width, first.height, 1, whereEqual);
    const ivec2 extent(width, height);
    const ivec2 tiles = (first.size() + extent - 1) / extent;
    parallelFor(tiles.x * tiles.y, [&](int index) {
        const ivec2 origin = ivec2(index % tiles.x, index / tiles.x) * extent;
        if (!equalAround(first, second, origin)) fill(origin, map);
    });
    return map;
}

}  // namespace rl::tile
