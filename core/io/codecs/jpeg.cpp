#include "core/io/codecs/jpeg.hpp"

#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>
// It must follow jpeglib.h.
#include <jerror.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "core/io/codecs/exif.hpp"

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

/// Whether the warning is about a departure from the standard that changes no pixel.
bool isHarmlessWarning(const jpeg_decompress_struct& jpeg) {
    const int code = jpeg.err->msg_code;
    if (code != JWRN_EXTRANEOUS_DATA) return code == JWRN_NOT_SEQUENTIAL || code == JWRN_JFIF_MAJOR;
    // Stray bytes among the headers are padding. After a scan, any but zeros are pixels that damage left undecoded.
    if (jpeg.input_scan_number == 0) return true;
    const JOCTET* end = jpeg.src->next_input_byte;
    return std::all_of(end - jpeg.err->msg_parm.i[0], end, [](JOCTET byte) { return byte == 0; });
}

/// After most warnings, libjpeg would fill the rest of the picture with grey or noise, so they count as errors.
void handleJpegMessage(j_common_ptr jpeg, int level) {
    const bool isWarning = level < 0;
    if (!isWarning || (jpeg->is_decompressor != 0 && isHarmlessWarning(*reinterpret_cast<j_decompress_ptr>(jpeg))))
        return;
    throwJpegError(jpeg);
}

/// libjpeg's state, set up to throw on errors.
template <class State>
struct Jpeg : State {
    jpeg_error_mgr errors{};

    Jpeg() : State{} {
        this->err = jpeg_std_error(&errors);
        errors.error_exit = throwJpegError;
        errors.emit_message = handleJpegMessage;
    }
    ~Jpeg() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }
    Jpeg(const Jpeg&) = delete;
    Jpeg& operator=(const Jpeg&) = delete;
};

/// CMYK files follow Adobe's convention, in which 255 means no ink.
Image8 rgbFromInks(Image8 cmyk) {
    for (uint8_t* pixel = cmyk.pixel(0, 0); pixel != cmyk.pixel(0, cmyk.height); pixel += 4) {
        for (int c = 0; c < 3; ++c) pixel[c] = static_cast<uint8_t>((pixel[c] * pixel[3] + 127) / 255);
    }
    return withChannels(std::move(cmyk), 3);
}

void readJpegHeader(jpeg_decompress_struct& jpeg, std::string_view bytes) {
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);  // Exif is stored in APP1.
    jpeg_read_header(&jpeg, TRUE);
}

ImageExtras jpegExtras(std::string_view bytes) {
    Jpeg<jpeg_decompress_struct> jpeg;
    readJpegHeader(jpeg, bytes);
    for (const jpeg_marker_struct* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with("Exif")) return {exifOrientation(data)};
    }
    return {};
}

Picture decodeJpeg(std::string_view bytes) {
    Jpeg<jpeg_decompress_struct> jpeg;
    readJpegHeader(jpeg, bytes);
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

const Codec jpegCodec{jpegExtensions, isJpeg, decodeJpeg, jpegExtras, encodeJpeg};

}  // namespace rl
