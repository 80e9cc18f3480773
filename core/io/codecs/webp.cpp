#include "core/io/codecs/webp.hpp"

#include <webp/demux.h>
#include <webp/encode.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/io/codecs/exif.hpp"

namespace rl {
namespace {

constexpr std::array<std::string_view, 1> webpExtensions{".webp"};

bool isWebp(std::string_view start) {
    return start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP";
}

Picture decodeWebp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const auto check = [](bool succeeded) {
        if (!succeeded) throw InputError("its WebP data is damaged");
    };
    WebPBitstreamFeatures features{};
    check(WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK);
    checkImageSize(features.width, features.height);

    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    uint8_t* frame = nullptr;
    int milliseconds = 0;
    check(decoder && WebPAnimDecoderGetNext(decoder.get(), &frame, &milliseconds) != 0);
    Image8 image(features.width, features.height, 4);
    std::copy_n(frame, image.values.size(), image.values.begin());
    return withChannels(std::move(image), features.has_alpha != 0 ? 4 : 3);
}

ImageExtras webpExtras(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
    ImageExtras extras;
    if (WebPChunkIterator exif{}; WebPDemuxGetChunk(file.get(), "EXIF", 1, &exif) != 0) {
        extras.orientation = exifOrientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
    }
    if (WebPDemuxGetI(file.get(), WEBP_FF_FRAME_COUNT) > 1) extras.unshown = laterFramesOf(bytes);
    return extras;
}

std::string encodeWebp(const Image8& image) {
    constexpr float quality = 100;
    const Image8 rgba = withChannels(image, 4);
    uint8_t* bytes = nullptr;
    const size_t size = WebPEncodeRGBA(rgba.values.data(), rgba.width, rgba.height, 4 * rgba.width, quality, &bytes);
    const std::unique_ptr<uint8_t, decltype(&WebPFree)> owner(bytes, WebPFree);
    if (size == 0) throw OutputError("cannot encode a WebP image of {}x{}", image.width, image.height);
    return {bytes, bytes + size};
}

}  // namespace

const Codec webpCodec{webpExtensions, isWebp, decodeWebp, webpExtras, encodeWebp};

}  // namespace rl
