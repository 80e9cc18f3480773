#include "core/scene/staging/studio.hpp"

#include "core/scene/staging/survey.hpp"

namespace rl {
namespace {

struct Softbox {
    float azimuth;    ///< In degrees from +Z, where a model's front is, toward +X.
    float elevation;  ///< In degrees.
    vec2 halfSize;    ///< Tangents of the half angles.
    vec3 radiance;

    [[nodiscard]] vec3 radianceAlong(vec3 direction) const {
        const vec3 axis = std::cos(glm::radians(elevation)) * heading(glm::radians(azimuth)) +
                          vec3(0, std::sin(glm::radians(elevation)), 0);
        const vec3 right = heading(glm::radians(azimuth + 90));
        const float ahead = dot(direction, axis);
        if (ahead <= 0) return vec3(0);
        const vec2 onPanel = abs(vec2(dot(direction, right), dot(direction, cross(axis, right)))) / ahead;
        const vec2 inside = smoothstep(vec2(0), vec2(0.04F), halfSize - onPanel);
        return radiance * inside.x * inside.y;
    }
};

}  // namespace

ImageF studioEnvironment() {
    const std::array softboxes{Softbox{-25, 48, {0.36F, 0.28F}, {7.5F, 7.2F, 6.8F}},
                               Softbox{85, 25, {0.3F, 0.4F}, {1.7F, 1.8F, 2.0F}},
                               Softbox{170, 58, {0.55F, 0.12F}, {5, 5, 5}}};
    ImageF map(512, 256, 3);
    for (int y = 0; y < map.height; ++y) {
        const float fromZenith = pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(map.height);
        const float up = std::cos(fromZenith);
        for (int x = 0; x < map.width; ++x) {
            const float longitude = 2 * pi * (static_cast<float>(x) + 0.5F) / static_cast<float>(map.width);
            const vec3 direction = std::sin(fromZenith) * heading(-longitude) + vec3(0, up, 0);
            vec3 radiance(glm::mix(0.22F, 0.1F, glm::smoothstep(-0.1F, 0.7F, up)));
            for (const Softbox& softbox : softboxes) radiance += softbox.radianceAlong(direction);
            std::copy_n(&radiance.r, 3, map.pixel(x, y));
        }
    }
    return map;
}

const ImageF& skyEnvironment() {
    static const ImageF sky = [] {
        const vec3 zenith(0.22F, 0.38F, 0.72F);
        const vec3 horizon(0.78F, 0.82F, 0.88F);
        const vec3 ground(0.26F, 0.24F, 0.22F);
        ImageF image(256, 128, 3);
        for (int y = 0; y < image.height; ++y) {
            const float up = std::cos(pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(image.height));
            const vec3 color =
                up > 0 ? mix(zenith, horizon, std::exp(-4 * up)) : mix(ground, horizon, std::exp(9 * up));
            for (int x = 0; x < image.width; ++x) std::copy_n(&color.r, 3, image.pixel(x, y));
        }
        return image;
    }();
    return sky;
}

}  // namespace rl
