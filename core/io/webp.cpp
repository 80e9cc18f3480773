#include "core/io/webp.hpp"

#include <webp/demux.h>

#include <algorithm>
#include <memory>

#include "core/base/error.hpp"

namespace rl {

Image8 decodeWebp(std::string_view bytes, std::string_view name) {
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    uint8_t* frame = nullptr;
    int milliseconds = 0;
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
        WebPAnimDecoderGetNext(decoder.get(), &frame, &milliseconds) == 0) {
        throw InputError("cannot read the image {}: its WebP data is damaged", name);
    }
    Image8 image(static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height), 4);
    std::copy_n(frame, image.values.size(), image.values.begin());
    return image;
}

}  // namespace rl
