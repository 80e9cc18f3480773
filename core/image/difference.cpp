#include "core/image/difference.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/color.hpp"
#include "core/image/flip.hpp"
#include "core/image/metrics.hpp"
#include "core/image/ssim.hpp"

namespace rl {
namespace {

template <class T, class Visit>
void forSelectedPixels(const Image<T>& image, const ImageF& mask, Visit visit) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (selects(mask, x, y)) visit(x, y);
        }
    }
}

/// Counts the pixels whose values in `image` are NaN, or infinite and not matched by `other`.
int64_t countNonFinite(const ImageF& image, const ImageF& other, const ImageF& mask) {
    int64_t count = 0;
    const auto comparable = [](float a, float b) { return a == b || (std::isfinite(a) && std::isfinite(b)); };
    forSelectedPixels(image, mask, [&](int x, int y) {
        if (!std::equal(image.pixel(x, y), image.pixel(x + 1, y), other.pixel(x, y), comparable)) ++count;
    });
    return count;
}

/// Keeps the metrics finite. What cannot be compared becomes black against white, so that the heat map shows it.
void replaceNonFinite(ImageF& reference, ImageF& test) {
    for (size_t i = 0; i < reference.values.size(); ++i) {
        if (std::isfinite(reference.values[i]) && std::isfinite(test.values[i])) continue;
        test.values[i] = reference.values[i] == test.values[i] ? 0 : 1;
        reference.values[i] = 0;
    }
}

template <class T>
void addAlpha(const Image<T>& reference, const Image<T>& test, const ImageF& mask, Difference& difference) {
    forSelectedPixels(reference, mask, [&](int x, int y) {
        const float delta = std::abs(toUnit(reference.pixel(x, y)[3]) - toUnit(test.pixel(x, y)[3]));
        difference.alpha = std::max<double>(difference.alpha, delta);
        *difference.errors.pixel(x, y) = std::max(*difference.errors.pixel(x, y), delta);
    });
}

template <class T>
Difference measureAlike(Image<T> reference, Image<T> test, const ImageF& mask) {
    const int channels = std::max(reference.channels, test.channels);
    reference = withChannels(std::move(reference), channels);
    test = withChannels(std::move(test), channels);

    Difference difference{.hdr = std::is_floating_point_v<T>};
    if constexpr (std::is_floating_point_v<T>) {
        difference.nonFinite = countNonFinite(reference, test, mask);
        replaceNonFinite(reference, test);
    }
    difference.pixels = findPixelChanges(reference, test, mask);
    difference.rmse = rmse(reference, test, mask);
    difference.ssim = meanOf(ssimMap(reference, test), mask);
    if constexpr (std::is_floating_point_v<T>) {
        difference.errors = hdrFlipMap(reference, test);
    } else {
        difference.errors = flipMap(reference, test);
    }
    difference.flip = meanOf(difference.errors, mask);
    for (size_t i = 0; i < mask.values.size(); ++i) difference.errors.values[i] *= mask.values[i] > 0.5F ? 1.0F : 0.0F;
    if (channels == 4) addAlpha(reference, test, mask, difference);
    return difference;
}

template <class Common, class T>
Image<Common> convertTo(Image<T>&& image, const ImageF& mask, int64_t& nonFinite) {
    if constexpr (std::is_same_v<Common, T>) {
        return std::move(image);
    } else if constexpr (std::is_floating_point_v<T>) {
        nonFinite = countNonFinite(image, ImageF(image.width, image.height, image.channels), mask);
        return toSrgb<Common>(image);
    } else {
        return requantized<Common>(image);
    }
}

template <class A, class B>
Difference measureMixed(Image<A> reference, Image<B> test, const ImageF& mask) {
    constexpr bool takeFirst = std::is_integral_v<A> && (std::is_floating_point_v<B> || sizeof(A) > sizeof(B));
    using Common = std::conditional_t<takeFirst, A, B>;
    int64_t nonFinite = 0;
    Image<Common> first = convertTo<Common>(std::move(reference), mask, nonFinite);
    Image<Common> second = convertTo<Common>(std::move(test), mask, nonFinite);
    Difference difference = measureAlike(std::move(first), std::move(second), mask);
    difference.nonFinite += nonFinite;
    return difference;
}

}  // namespace

ivec2 sizeOf(const Picture& picture) {
    return std::visit([](const auto& image) { return image.size(); }, picture);
}

Difference measureDifference(Picture reference, Picture test, const ImageF& mask) {
    return std::visit([&](auto& a, auto& b) { return measureMixed(std::move(a), std::move(b), mask); }, reference,
                      test);
}

ImageF toMask(const Picture& picture) {
    const auto select = []<class T>(const Image<T>& image) {
        const float half = std::is_integral_v<T> ? linearToSrgb(0.5F) : 0.5F;
        ImageF mask(image.width, image.height, 1);
        forSelectedPixels(image, {}, [&](int x, int y) {
            const auto* pixel = image.pixel(x, y);
            const bool opaque = image.channels == 3 || toUnit(pixel[3]) > 0.5F;
            *mask.pixel(x, y) = opaque && toUnit(*std::max_element(pixel, pixel + 3)) > half ? 1 : 0;
        });
        return mask;
    };
    return std::visit(select, picture);
}

}  // namespace rl
