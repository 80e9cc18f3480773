#include "core/io/codecs/png.hpp"

#include <spng.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "core/io/codecs/exif.hpp"

namespace rl {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

constexpr std::array<std::string_view, 1> pngExtensions{".png"};
constexpr std::string_view descriptionKeyword = "Description";

bool isPng(std::string_view start) { return start.starts_with("\x89PNG\r\n\x1A\n"); }

void checkDecoding(int status) {
    if (status == SPNG_IO_EOF) throw InputError("its PNG data is cut short");
    if (status != SPNG_OK) throw InputError("its PNG data is damaged ({})", spng_strerror(status));
}

void checkEncoding(int status) {
    if (status != SPNG_OK) throw OutputError("cannot encode a PNG image: {}", spng_strerror(status));
}

PngContext openPng(std::string_view bytes) {
    PngContext png(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    return png;
}

template <class T>
Image<T> decodePixels(spng_ctx* png, const spng_ihdr& header, spng_format format) {
    Image<T> image(static_cast<int>(header.width), static_cast<int>(header.height), format == SPNG_FMT_RGB8 ? 3 : 4);
    checkDecoding(
        spng_decode_image(png, image.values.data(), image.values.size() * sizeof(T), format, SPNG_DECODE_TRNS));
    return image;
}

Picture decodePng(std::string_view bytes) {
    const PngContext png = openPng(bytes);
    spng_ihdr header{};
    checkDecoding(spng_get_ihdr(png.get(), &header));
    checkImageSize(header.width, header.height);
    spng_trns clearColors{};
    const int clearColorStatus = spng_get_trns(png.get(), &clearColors);
    if (clearColorStatus != SPNG_ECHUNKAVAIL) checkDecoding(clearColorStatus);
    const bool hasAlpha = clearColorStatus == SPNG_OK || header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA ||
                          header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    if (header.bit_depth == 16) {
        return withChannels(decodePixels<uint16_t>(png.get(), header, SPNG_FMT_RGBA16), hasAlpha ? 4 : 3);
    }
    return decodePixels<uint8_t>(png.get(), header, hasAlpha ? SPNG_FMT_RGBA8 : SPNG_FMT_RGB8);
}

ImageExtras pngExtras(std::string_view bytes) {
    const PngContext png = openPng(bytes);
    ImageExtras extras;
    spng_exif exif{};
    if (spng_get_exif(png.get(), &exif) == SPNG_OK) extras.orientation = exifOrientation({exif.data, exif.length});
    // An animated PNG starts its control chunk, which is eight bytes long, before the pixels.
    constexpr std::string_view animationChunk("\0\0\0\10acTL", 8);
    if (bytes.substr(0, bytes.find("IDAT")).contains(animationChunk)) extras.unshown = laterFramesOf(bytes);
    return extras;
}

struct PngEffort {
    int zlibLevel;
    int zlibStrategy;
};

std::string encodePngWith(const Image8& image, PngEffort effort, std::string description) {
    constexpr std::array<uint8_t, 4> colorTypes{SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                                SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    std::string bytes;
    const auto append = [](spng_ctx*, void* to, void* data, size_t size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
        return 0;
    };
    const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    checkEncoding(spng_set_png_stream(png.get(), append, &bytes));
    spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, effort.zlibLevel);
    spng_set_option(png.get(), SPNG_IMG_COMPRESSION_STRATEGY, effort.zlibStrategy);

    spng_ihdr header{.width = static_cast<uint32_t>(image.width),
                     .height = static_cast<uint32_t>(image.height),
                     .bit_depth = 8,
                     .color_type = colorTypes.at(static_cast<size_t>(image.channels - 1))};
    checkEncoding(spng_set_ihdr(png.get(), &header));
    spng_text text{.type = SPNG_TEXT, .length = description.size(), .text = description.data()};
    descriptionKeyword.copy(text.keyword, descriptionKeyword.size());
    if (!description.empty()) checkEncoding(spng_set_text(png.get(), &text, 1));
    checkEncoding(
        spng_encode_image(png.get(), image.values.data(), image.values.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    return bytes;
}

std::string encodePng(const Image8& image) { return encodePngWith(image, {1, Z_RLE}, {}); }

}  // namespace

const Codec pngCodec{pngExtensions, isPng, decodePng, pngExtras, encodePng};

std::string encodeArchivedPng(const Image8& image, const std::string& description) {
    return encodePngWith(image, {6, Z_FILTERED}, description);
}

std::string pngDescription(std::string_view bytes) {
    const PngContext png = openPng(bytes);
    uint32_t count = 0;
    if (spng_get_text(png.get(), nullptr, &count) != SPNG_OK) return "";
    std::vector<spng_text> texts(count);
    spng_get_text(png.get(), texts.data(), &count);
    for (const spng_text& text : texts) {
        if (text.keyword == descriptionKeyword && text.text != nullptr) return text.text;
    }
    return "";
}

}  // namespace rl
