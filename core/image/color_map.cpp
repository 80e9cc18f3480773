#include "core/image/color_map.hpp"

#include <algorithm>
#include <array>

#include "core/image/color.hpp"

namespace rl {

vec3 errorColor(float error) {
    // Even samples of the "magma" map (Smith and van der Walt, CC0), which FLIP's authors use too.
    static const std::array<vec3, 11> stops{{{0, 0, 4},
                                             {20, 14, 54},
                                             {59, 15, 112},
                                             {100, 26, 128},
                                             {140, 41, 129},
                                             {183, 55, 121},
                                             {222, 73, 104},
                                             {247, 112, 92},
                                             {254, 159, 109},
                                             {254, 207, 146},
                                             {252, 253, 191}}};
    const float position = (error < 1 ? std::max(error, 0.0F) : 1) * (stops.size() - 1);
    const size_t below = std::min(static_cast<size_t>(position), stops.size() - 2);
    return glm::mix(stops[below], stops[below + 1], position - static_cast<float>(below)) / 255.0F;
}

Image8 heatMap(const ImageF& errors) {
    std::array<std::array<uint8_t, 3>, 256> palette{};
    for (size_t level = 0; level < palette.size(); ++level) {
        const vec3 color = errorColor(static_cast<float>(level) / 255);
        palette[level] = {toByte(color.r), toByte(color.g), toByte(color.b)};
    }
    Image8 image(errors.width, errors.height, 3);
    auto next = image.values.begin();
    for (const float error : errors.values) next = std::ranges::copy(palette[toByte(error)], next).out;
    return image;
}

}  // namespace rl
