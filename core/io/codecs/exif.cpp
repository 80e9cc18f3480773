#include "core/io/codecs/exif.hpp"

#include <algorithm>

namespace rl {

int exifOrientation(std::string_view exif) {
    // The block is a TIFF file with no pixels. JPEG puts this prefix before it, and so do some writers of WebP.
    constexpr std::string_view prefix("Exif\0\0", 6);
    if (exif.starts_with(prefix)) exif.remove_prefix(prefix.size());
    const bool bigEndian = exif.starts_with("MM");
    if (!bigEndian && !exif.starts_with("II")) return 1;
    const auto number = [&](size_t offset, size_t bytes) {
        size_t value = 0;
        for (size_t i = 0; i < bytes && offset + bytes <= exif.size(); ++i) {
            value = value << 8 | static_cast<uint8_t>(exif[offset + (bigEndian ? i : bytes - 1 - i)]);
        }
        return value;
    };
    constexpr size_t orientationTag = 0x0112;
    constexpr size_t entryBytes = 12;
    constexpr size_t longType = 4;
    const size_t directory = number(4, 4);
    for (size_t index = 0; index < number(directory, 2); ++index) {
        const size_t entry = directory + 2 + index * entryBytes;
        if (number(entry, 2) != orientationTag) continue;
        const size_t value = number(entry + 8, number(entry + 2, 2) == longType ? 4 : 2);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

Picture oriented(Picture stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    // Each orientation mirrors some of the stored axes, and the last four then swap them.
    const bool mirrorX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool mirrorY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool transpose = orientation >= 5;
    const auto turn = [&]<class T>(const Image<T>& image) -> Picture {
        Image<T> shown(transpose ? image.height : image.width, transpose ? image.width : image.height, image.channels);
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                const ivec2 to(mirrorX ? image.width - 1 - x : x, mirrorY ? image.height - 1 - y : y);
                std::copy_n(image.pixel(x, y), image.channels,
                            transpose ? shown.pixel(to.y, to.x) : shown.pixel(to.x, to.y));
            }
        }
        return shown;
    };
    return std::visit(turn, stored);
}

}  // namespace rl
