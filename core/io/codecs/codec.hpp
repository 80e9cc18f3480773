#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/image/image.hpp"

namespace rl {

/// A hash of each channel's values, by the channel's name.
using ChannelHashes = std::map<std::string, uint64_t>;

/// What a file holds beside its picture.
struct ImageExtras {
    int orientation = 1;    ///< As in Exif, from 1 to 8.
    ChannelHashes unshown;  ///< Further channels, layers, pages and frames.
};

/// An image format that is built into the program. Its functions may be called from several threads.
struct Codec {
    std::span<const std::string_view> extensions;  ///< In lower case, with the dot.
    /// `start` holds the first `signatureSize` bytes of a file, or more, unless the file is shorter.
    bool (*recognizes)(std::string_view start);
    /// Throws InputError, with a reason that does not name the file.
    Picture (*decode)(std::string_view bytes);
    /// Takes bytes that `decode` accepts.
    ImageExtras (*extras)(std::string_view bytes);
    /// Takes one to four channels. Throws OutputError.
    std::string (*encode)(const Image8& image);

    static constexpr size_t signatureSize = 12;
};

/// The later frames of an animation are not decoded. A hash of the whole file stands for them, so none is overlooked.
inline ChannelHashes laterFramesOf(std::string_view bytes) {
    return {{"the later frames", std::hash<std::string_view>()(bytes)}};
}

/// Decoders call this before they allocate, since a tiny file can claim any size.
inline void checkImageSize(int64_t width, int64_t height) {
    constexpr int64_t maxPixels = int64_t{16384} * 16384;
    if (width * height > maxPixels) {
        throw InputError("it is {}x{}, and the limit is {} pixels", width, height, maxPixels);
    }
}

}  // namespace rl
