#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/image/image.hpp"

namespace rl {

/// An image format that is built into the program. Its functions may be called from several threads.
struct Codec {
    std::span<const std::string_view> extensions;  ///< In lower case, with the dot.
    /// `start` holds the first `signatureSize` bytes of a file, or more, unless the file is shorter.
    bool (*recognizes)(std::string_view start);
    /// Throws InputError, with a reason that does not name the file.
    Picture (*decode)(std::string_view bytes);
    /// Takes one to four channels. Throws OutputError.
    std::string (*encode)(const Image8& image);

    static constexpr size_t signatureSize = 12;
};

/// Decoders call this before they allocate, since a tiny file can claim any size.
inline void checkImageSize(int64_t width, int64_t height) {
    constexpr int64_t maxPixels = int64_t{16384} * 16384;
    if (width * height > maxPixels) {
        throw InputError("it is {}x{}, and the limit is {} pixels", width, height, maxPixels);
    }
}

}  // namespace rl
