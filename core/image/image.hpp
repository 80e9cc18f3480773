#pragma once

#include <cstdint>
#include <type_traits>
#include <variant>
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
using Image16 = Image<uint16_t>;
using ImageF = Image<float>;

/// RGB or RGBA at the precision of its file. Integers are sRGB-encoded, and floats are linear.
using Picture = std::variant<Image8, Image16, ImageF>;

/// The value of white, and of opaque alpha.
template <class T>
inline constexpr T fullScale = std::is_integral_v<T> ? std::numeric_limits<T>::max() : T{1};

template <class T>
float toUnit(T value) {
    return static_cast<float>(value) / fullScale<T>;
}

/// The image as RGB or RGBA. One channel is grey, two are grey and alpha, and a missing alpha is opaque.
template <class T>
Image<T> withChannels(Image<T> image, int channels) {
    if (image.channels == channels) return image;
    Image<T> result(image.width, image.height, channels, fullScale<T>);
    // A byte may alias any member, so the compiler would reload the members in the loop unless they are copied here.
    const int given = image.channels;
    const int green = given < 3 ? 0 : 1;
    const bool copyAlpha = given == 2 && channels == 4;
    const T* const end = image.pixel(0, image.height);
    T* to = result.values.data();
    for (const T* from = image.values.data(); from != end; from += given, to += channels) {
        to[0] = from[0];
        to[1] = from[green];
        to[2] = from[2 * green];
        if (copyAlpha) to[3] = from[1];
    }
    return result;
}

/// One channel of an image, as an image.
template <class T>
Image<T> channelOf(const Image<T>& image, int channel) {
    Image<T> single(image.width, image.height, 1);
    for (size_t i = 0; i < single.values.size(); ++i)
        single.values[i] = image.values[i * static_cast<size_t>(image.channels) + static_cast<size_t>(channel)];
    return single;
}

}  // namespace rl
