#pragma once

#include <OpenImageIO/imageio.h>

#include <vector>

#include "core/io/codecs/codec.hpp"

/// Which channels of a file make its picture, and what the others hold.
namespace rl {

/// The channels that a viewer shows when it opens the file.
struct BeautyLayer {
    int subimage = 0;
    /// Grey or RGB, then alpha if there is one. An index of -1 stands for a colour that the layer lacks.
    std::vector<int> channels;
};

BeautyLayer findBeautyLayer(OIIO::ImageInput& input);

/// The rectangle that a viewer shows. Only in OpenEXR can it differ from the rectangle of stored pixels.
OIIO::ROI displayWindow(const OIIO::ImageInput& input, const OIIO::ImageSpec& spec);

/// Hashes each channel that is not in the beauty layer, and the beauty layer's pixels outside the display window.
ChannelHashes hashUnshownChannels(OIIO::ImageInput& input);

}  // namespace rl
