#pragma once

#include "core/image/image.hpp"

namespace rl {

/// A measure's largest value over the image, and the pixel where it is reached.
struct Peak {
    double value = 0;
    ivec2 position{0};

    void consider(const Peak& other) {
        if (other.value > value) *this = other;
    }
};

/// Where and how single pixels differ. A level is 1/255 of white, sRGB-encoded. Alpha counts as a colour does.
struct PixelChanges {
    static constexpr int window = 8;        ///< Pixels on a side.
    static constexpr int strongLevels = 8;  ///< A pixel that differs by more than this is strongly changed.

    int64_t compared = 0;
    int64_t changed = 0;
    int64_t strong = 0;
    Peak worst;  ///< The largest difference in any channel, in levels.
    Peak spot;   ///< The most strongly changed pixels in one window: something small has come, gone or moved.
    Peak drift;  ///< The largest shift of one window's mean, in levels: something is faintly lighter or darker.

    [[nodiscard]] double strongPercent() const {
        return 100 * static_cast<double>(strong) / static_cast<double>(compared);
    }
};

/// The images have one size and one number of channels, and finite values. The mask is as in metrics.hpp.
template <class T>
PixelChanges findPixelChanges(const Image<T>& reference, const Image<T>& test, const ImageF& mask);

}  // namespace rl
