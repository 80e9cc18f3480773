#include "core/io/codecs/jpeg.hpp"

#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace rl {
namespace {

constexpr std::array<std::string_view, 6> jpegExtensions{".jpg", ".jpeg", ".jpe", ".jif", ".jfif", ".jfi"};

bool isJpeg(std::string_view start) { return start.starts_with("\xFF\xD8"); }

[[noreturn]] void throwJpegError(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> reason{};
    jpeg->err->format_message(jpeg, reason.data());
    if (jpeg->is_decompressor != 0) throw InputError("its JPEG data is damaged or unsupported ({})", reason.data());
    throw OutputError("cannot encode a JPEG image: {}", reason.data());
}

/// libjpeg's state, which throws. So do warnings: after one, libjpeg would fill the rest of a picture with grey.
template <class State>
struct Jpeg : State {
    jpeg_error_mgr errors{};

    Jpeg() : State{} {
        this->err = jpeg_std_error(&errors);
        errors.error_exit = errors.output_message = throwJpegError;
    }
    ~Jpeg() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }
    Jpeg(const Jpeg&) = delete;
    Jpeg& operator=(const Jpeg&) = delete;
};

/// Adobe's files, the only ones in use, hold 255 less the ink.
Image8 rgbFromInks(Image8 cmyk) {
    for (uint8_t* pixel = cmyk.pixel(0, 0); pixel != cmyk.pixel(0, cmyk.height); pixel += 4) {
        for (int c = 0; c < 3; ++c) pixel[c] = static_cast<uint8_t>((pixel[c] * pixel[3] + 127) / 255);
    }
    return withChannels(std::move(cmyk), 3);
}

Picture decodeJpeg(std::string_view bytes) {
    Jpeg<jpeg_decompress_struct> jpeg;
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    checkImageSize(jpeg.image_width, jpeg.image_height);
    const bool inks = jpeg.out_color_space == JCS_CMYK;
    if (!inks) jpeg.out_color_space = JCS_RGB;

    jpeg_start_decompress(&jpeg);
    Image8 image(static_cast<int>(jpeg.output_width), static_cast<int>(jpeg.output_height), jpeg.output_components);
    for (int y = 0; y < image.height; ++y) {
        JSAMPROW row = image.pixel(0, y);
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    return inks ? rgbFromInks(std::move(image)) : std::move(image);
}

std::string encodeJpeg(const Image8& image) {
    constexpr int quality = 98;
    Image8 rgb = withChannels(image, 3);
    Jpeg<jpeg_compress_struct> jpeg;
    jpeg_create_compress(&jpeg);
    jpeg.image_width = static_cast<JDIMENSION>(rgb.width);
    jpeg.image_height = static_cast<JDIMENSION>(rgb.height);
    jpeg.input_components = rgb.channels;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);

    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < rgb.height; ++y) {
        JSAMPROW row = rgb.pixel(0, y);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, std::free);
    return {bytes, bytes + size};
}

}  // namespace

const Codec jpegCodec{jpegExtensions, isJpeg, decodeJpeg, encodeJpeg};

}  // namespace rl
