#include "core/io/model/texture_conversion.hpp"

#include "core/image/color.hpp"

namespace rl {

std::shared_ptr<const Image8> packChannels(const std::array<ChannelSource, 4>& sources) {
    ivec2 size(1);
    for (const ChannelSource& source : sources) size = source.image ? max(size, source.image->size()) : size;
    auto packed = std::make_shared<Image8>(size.x, size.y, 4);
    for (size_t channel = 0; channel < sources.size(); ++channel) {
        const auto& [image, from, scale, bias] = sources.at(channel);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const uint8_t value =
                    image ? image->pixel(x * image->width / size.x, y * image->height / size.y)[from] : 255;
                packed->pixel(x, y)[channel] = toByte(bias + scale * toUnit(value));
            }
        }
    }
    return packed;
}

bool isHeightMap(const Image8& image) {
    int64_t blueness = 0;
    for (size_t at = 0; at < image.values.size(); at += 4) {
        blueness += 2 * image.values[at + 2] - image.values[at] - image.values[at + 1];
    }
    // The sum grows by 254 for each texel of a flat normal map, and by 0 for each of a grey image.
    return blueness < 100 * static_cast<int64_t>(image.width) * image.height;
}

std::shared_ptr<const Image8> normalsFromHeights(const Image8& heights) {
    constexpr float relief = 0.005F;  // The height of white, in widths of the image. No format specifies it.
    const float slope = 0.5F * relief * static_cast<float>(heights.width);
    const auto height = [&](int x, int y) {
        return toUnit(*heights.pixel((x + heights.width) % heights.width, (y + heights.height) % heights.height));
    };
    auto normals = std::make_shared<Image8>(heights.width, heights.height, 4, 255);
    for (int y = 0; y < heights.height; ++y) {
        for (int x = 0; x < heights.width; ++x) {
            const vec2 downhill(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1));
            const vec3 normal = normalize(vec3(slope * downhill, 1));
            for (int axis = 0; axis < 3; ++axis) normals->pixel(x, y)[axis] = toByte(0.5F + 0.5F * normal[axis]);
        }
    }
    return normals;
}

AlphaCoverage coverageOf(const Image8& image, int channel) {
    size_t clear = 0;
    size_t partial = 0;
    for (auto at = static_cast<size_t>(channel); at < image.values.size(); at += 4) {
        clear += image.values[at] <= 16 ? 1U : 0U;
        partial += image.values[at] > 16 && image.values[at] < 240 ? 1U : 0U;
    }
    if (clear + partial == 0) return AlphaCoverage::opaque;
    return partial > clear ? AlphaCoverage::translucent : AlphaCoverage::cutOut;
}

}  // namespace rl
