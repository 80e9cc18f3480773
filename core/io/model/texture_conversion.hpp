#pragma once

#include <array>
#include <memory>

#include "core/image/image.hpp"

/// Other formats' texture conventions, turned into glTF's. All images are RGBA.
namespace rl {

/// `bias + scale * value`, from 0 to 1. With no image, the value is 1.
struct ChannelSource {
    std::shared_ptr<const Image8> image;
    int channel = 0;
    float scale = 1;
    float bias = 0;
};

/// Packs four channels into one image, which is as large as the largest source.
std::shared_ptr<const Image8> packChannels(const std::array<ChannelSource, 4>& sources);

/// Whether a bump texture holds heights. Exporters put normal maps, which are mostly blue, in the same slot.
bool isHeightMap(const Image8& image);
std::shared_ptr<const Image8> normalsFromHeights(const Image8& heights);

enum class AlphaCoverage { opaque, cutOut, translucent };

/// Tells which alpha mode a channel's values call for.
AlphaCoverage coverageOf(const Image8& image, int channel);

}  // namespace rl
