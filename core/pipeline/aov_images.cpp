#include "core/pipeline/aov_images.hpp"

#include <algorithm>

#include "core/image/color.hpp"

namespace rl {
namespace {

/// `color` takes a pixel's values, and returns sRGB-encoded RGB from 0 to 1.
Aov withPreview(ImageF values, const auto& color) {
    Image8 preview(values.width, values.height, 3);
    for (int y = 0; y < values.height; ++y) {
        for (int x = 0; x < values.width; ++x) {
            const vec3 encoded = color(values.pixel(x, y));
            std::transform(&encoded.r, &encoded.r + 3, preview.pixel(x, y), toByte);
        }
    }
    return {std::move(values), std::move(preview)};
}

/// Okabe and Ito's palette, which readers with any colour vision can tell apart.
vec3 classColor(size_t index) {
    static const std::array<vec3, 8> palette{{{0, 158, 115},
                                              {240, 228, 66},
                                              {86, 180, 233},
                                              {213, 94, 0},
                                              {204, 121, 167},
                                              {0, 114, 178},
                                              {153, 153, 153},
                                              {230, 159, 0}}};
    return palette[index % palette.size()] / 255.0F;
}

}  // namespace

Aov fractionAov(ImageF fractions) {
    return withPreview(std::move(fractions), [](const float* value) { return vec3(*value); });
}

Aov lengthAov(ImageF lengths) {
    const float longest = std::max(std::ranges::max(lengths.values), 1e-30F);
    return withPreview(std::move(lengths), [&](const float* value) { return vec3(*value / longest); });
}

Aov directionAov(ImageF directions) {
    return withPreview(std::move(directions), [](const float* v) { return 0.5F * vec3(v[0], v[1], v[2]) + 0.5F; });
}

Aov radianceAov(ImageF radiance) {
    return withPreview(std::move(radiance),
                       [](const float* v) { return vec3(linearToSrgb(v[0]), linearToSrgb(v[1]), linearToSrgb(v[2])); });
}

Aov classAov(ImageF indices, const std::vector<std::string>& names) {
    const auto counted =
        static_cast<double>(std::ranges::count_if(indices.values, [](float index) { return index >= 0; }));
    Aov aov = withPreview(std::move(indices), [](const float* index) {
        return *index < 0 ? vec3(0) : classColor(static_cast<size_t>(*index));
    });
    for (size_t i = 0; i < names.size(); ++i) {
        const auto count = static_cast<double>(std::ranges::count(aov.values.values, static_cast<float>(i)));
        aov.shares.push_back({names[i], count / std::max(counted, 1.0), classColor(i)});
    }
    return aov;
}

}  // namespace rl
