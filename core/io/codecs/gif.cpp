#include "core/io/codecs/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "core/base/error.hpp"
#include "core/image/palette.hpp"

namespace rl {
namespace {

/// The transparent index, which lets the previous frame show through.
constexpr uint8_t unchangedIndex = 255;

/// Appends a GIF file to `bytes`. The file is complete once the writer is destroyed.
class GifWriter {
public:
    GifWriter(std::string& bytes, ivec2 size, const std::vector<vec3>& colors)
        : gif_(EGifOpen(&bytes, append, nullptr), [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }) {
        if (!gif_) throw std::bad_alloc();
        std::array<GifColorType, 256> table{};
        std::ranges::transform(colors, table.begin(),
                               [](glm::u8vec3 rgb) { return GifColorType{rgb.r, rgb.g, rgb.b}; });
        const ColorMapObject map{.ColorCount = table.size(), .BitsPerPixel = 8, .Colors = table.data()};
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), size.x, size.y, map.BitsPerPixel, 0, &map));

        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        for (const std::string_view block : {std::string_view("NETSCAPE2.0"), {"\1\0\0", 3}}) {  // Loop for ever.
            check(EGifPutExtensionBlock(gif_.get(), static_cast<int>(block.size()), block.data()));
        }
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    void addFrame(Image8 indices, int hundredths) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, unchangedIndex};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
        check(EGifPutImageDesc(gif_.get(), 0, 0, indices.width, indices.height, false, nullptr));
        for (int y = 0; y < indices.height; ++y) check(EGifPutLine(gif_.get(), indices.pixel(0, y), indices.width));
    }

private:
    static int append(GifFileType* gif, const GifByteType* data, int size) {
        static_cast<std::string*>(gif->UserData)
            ->append(reinterpret_cast<const char*>(data), static_cast<size_t>(size));
        return size;
    }

    void check(int status) const {
        if (status != GIF_OK) throw OutputError("cannot encode a GIF image: giflib's error {}", gif_->Error);
    }

    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
};

/// Rounding when each frame ends, not how long it lasts, keeps the rate right. Browsers slow a delay under 2 to 10.
int gifDelay(size_t frame, double framesPerSecond) {
    const auto startOf = [&](size_t index) { return std::lround(100 * static_cast<double>(index) / framesPerSecond); };
    return std::max(static_cast<int>(startOf(frame + 1) - startOf(frame)), 2);
}

}  // namespace

std::string encodeAnimatedGif(std::span<const Image8> frames, double framesPerSecond) {
    Palette palette(frames, unchangedIndex);
    std::string bytes;
    {
        GifWriter writer(bytes, frames.front().size(), palette.colors());
        Image8 shown(frames.front().width, frames.front().height, 1, unchangedIndex);
        for (size_t frame = 0; frame < frames.size(); ++frame) {
            Image8 indices = palette.dither(frames[frame]);
            for (size_t at = 0; at < indices.values.size(); ++at) {
                uint8_t& index = indices.values[at];
                if (std::exchange(shown.values[at], index) == index) index = unchangedIndex;
            }
            writer.addFrame(std::move(indices), gifDelay(frame, framesPerSecond));
        }
    }
    return bytes;
}

}  // namespace rl
