#pragma once

#include <cstdint>
#include <vector>

#include "core/base/math.hpp"

namespace rl {

/// Interleaved pixels, top row first. Alpha, where there is one, is not premultiplied.
template <class T>
struct Image {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::vector<T> values;

    Image() = default;
    Image(int columns, int rows, int channelCount, T fill = {})
        : width(columns), height(rows), channels(channelCount), values(offset(0, rows), fill) {}

    [[nodiscard]] ivec2 size() const { return {width, height}; }
    [[nodiscard]] T* pixel(int x, int y) { return values.data() + offset(x, y); }
    [[nodiscard]] const T* pixel(int x, int y) const { return values.data() + offset(x, y); }
    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] size_t offset(int x, int y) const {
        return (static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x)) *
               static_cast<size_t>(channels);
    }
};

using Image8 = Image<uint8_t>;
using ImageF = Image<float>;

}  // namespace rl
