#include "core/image/color.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.hpp"

namespace rl {
namespace {

template <class To, class From, class Color, class Alpha>
Image<To> mapValues(const Image<From>& image, Color color, Alpha alpha) {
    Image<To> result(image.width, image.height, image.channels);
    parallelFor(image.height, [&](int y) {
        std::transform(image.pixel(0, y), image.pixel(0, y + 1), result.pixel(0, y), color);
        if (image.channels != 4) return;
        for (int x = 0; x < image.width; ++x) result.pixel(x, y)[3] = alpha(image.pixel(x, y)[3]);
    });
    return result;
}

template <class T>
T fromUnit(float unit) {
    return unit > 0 ? static_cast<T>(std::lrint(fullScale<T> * std::min(unit, 1.0F))) : 0;
}

template <class T>
ImageF decodeSrgb(const Image<T>& image) {
    return mapValues<float>(image, [table = srgbTable<T>()](T code) { return table[code]; }, toUnit<T>);
}

}  // namespace

float srgbToLinear(float encoded) {
    return encoded > 0.04045F ? std::pow((encoded + 0.055F) / 1.055F, 2.4F) : encoded / 12.92F;
}

float linearToSrgb(float linear) {
    return linear > 0.0031308F ? 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F : 12.92F * linear;
}

template <class T>
std::span<const float> srgbTable() {
    static const std::vector<float> table = [] {
        std::vector<float> values(size_t{fullScale<T>} + 1);
        for (size_t code = 0; code < values.size(); ++code) values[code] = srgbToLinear(toUnit(static_cast<T>(code)));
        return values;
    }();
    return table;
}

template std::span<const float> srgbTable<uint8_t>();
template std::span<const float> srgbTable<uint16_t>();

uint8_t toByte(float unit) { return fromUnit<uint8_t>(unit); }

ImageF toLinear(const Image8& image) { return decodeSrgb(image); }

ImageF toLinear(const Image16& image) { return decodeSrgb(image); }

template <class To>
Image<To> toSrgb(const ImageF& image) {
    const auto encode = [](float linear) { return fromUnit<To>(linearToSrgb(linear)); };
    return mapValues<To>(image, encode, fromUnit<To>);
}

template Image8 toSrgb(const ImageF&);
template Image16 toSrgb(const ImageF&);

template <class To, class From>
Image<To> requantized(const Image<From>& image) {
    const auto convert = [](From value) { return fromUnit<To>(toUnit(value)); };
    return mapValues<To>(image, convert, convert);
}

template Image8 requantized(const Image16&);
template Image8 requantized(const ImageF&);
template Image16 requantized(const Image8&);

}  // namespace rl
