#include "core/describe/views/candidates.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/scene/scene_graph.hpp"

namespace rl {
namespace {

/// From 0 for a matte surface to 1 for a metal mirror.
float shineOf(const Material& material) {
    vec2 roughAndMetal(material.roughness, material.metallic);
    if (const auto& image = material.texture(Slot::metalRough).image) {
        constexpr int taps = 16;
        vec2 sum(0);
        for (int i = 0; i < taps * taps; ++i) {
            const uint8_t* texel = image->pixel(i % taps * image->width / taps, i / taps * image->height / taps);
            sum += vec2(texel[1], texel[2]);
        }
        roughAndMetal *= sum / (255.0F * taps * taps);
    }
    const auto sharpness = [](float roughness) { return std::max(1 - roughness / 0.6F, 0.0F); };
    const float base = sharpness(roughAndMetal.x) * std::lerp(0.4F * material.specular, 1.0F, roughAndMetal.y);
    return material.unlit ? 0
                          : std::max(base, 0.4F * material.clearcoat.weight * sharpness(material.clearcoat.roughness));
}

/// High where much of the view is shiny and reflects the scene, not the sky, and nothing is right before the lens.
float richnessOf(const Survey& survey, const std::vector<float>& shines, const Viewpoint& viewpoint, float tooNear) {
    const std::vector<Survey::Ray> rays = survey.glance(viewpoint.camera(), {16, 9});
    float shine = 0;
    float spoiled = 0;
    std::vector<size_t> objects;
    for (const auto& [origin, direction, sight] : rays) {
        if (!sight) continue;
        if (!sight->drawn || sight->distance < tooNear) {
            ++spoiled;
            continue;
        }
        if (!std::ranges::contains(objects, sight->object)) objects.push_back(sight->object);
        const float own = shines[survey.scene().objects[sight->object].material];
        if (own == 0) continue;
        const vec3 start = origin + sight->distance * (direction + 1e-3F * sight->normal);
        shine += survey.look(start, reflect(direction, sight->normal)) ? own : 0.3F * own;
    }
    const auto count = static_cast<float>(rays.size());
    // A view that one mirror fills shows nothing to hold the reflection against.
    return std::sqrt(std::min(shine / count, 0.5F)) +
           0.015F * static_cast<float>(std::min<size_t>(objects.size(), 16)) - 1.5F * spoiled / count;
}

std::vector<Viewpoint> viewpointsInside(const Interior& room, float eyeHeight) {
    constexpr size_t mostSpots = 60;
    constexpr int headings = 12;
    std::vector<Viewpoint> all;
    for (size_t spot = 0; spot < room.spots.size(); spot += 1 + room.spots.size() / mostSpots) {
        for (int turn = 0; turn < headings; ++turn) {
            for (const float height : {eyeHeight, 0.6F * eyeHeight}) {
                const vec3 eye = room.spots[spot] + vec3(0, height, 0);
                const vec3 ahead = 2 * eyeHeight * heading(static_cast<float>(turn) * 2 * pi / headings);
                all.push_back({eye, eye + ahead - vec3(0, 0.3F * height, 0), 50});
            }
        }
    }
    return all;
}

std::vector<Viewpoint> viewpointsAround(const Box& subject) {
    constexpr int headings = 24;
    std::vector<Viewpoint> all;
    for (int turn = 0; turn < headings; ++turn) {
        for (const float rise : {0.15F, 0.35F, 0.7F}) {
            for (const float reach : {0.75F, 1.2F}) {
                const vec3 away = normalize(heading(static_cast<float>(turn) * 2 * pi / headings) + vec3(0, rise, 0));
                all.push_back({subject.center() + reach * subject.diagonal() * away,
                               subject.center() - vec3(0, 0.2F * subject.size().y, 0), 40});
            }
        }
    }
    return all;
}

}  // namespace

Camera Viewpoint::camera() const {
    mat4 transform = mat4_cast(lookRotation(target - eye));
    transform[3] = vec4(eye, 1);
    return {.transform = transform, .yfov = glm::radians(fovDegrees)};
}

std::vector<Viewpoint> reflectiveViewpoints(const Survey& survey, int count) {
    const std::optional<Interior>& room = survey.interior();
    const float size = room ? std::sqrt(room->floorArea) : survey.subject().diagonal();
    const float eyeHeight = room ? std::min(0.55F * (room->ceiling.value_or(infinity) - room->floor), 0.45F * size) : 0;
    std::vector<Viewpoint> all = room ? viewpointsInside(*room, eyeHeight) : std::vector<Viewpoint>();
    if (!survey.roofed()) all.append_range(viewpointsAround(survey.subject()));
    const double perUnit = std::pow(10.0, std::ceil(-std::log10(size / 200)));
    for (Viewpoint& viewpoint : all) {
        for (vec3* point : {&viewpoint.eye, &viewpoint.target})
            *point = round(glm::dvec3(*point) * perUnit) / perUnit + 0.0;
    }

    std::vector<float> shines;
    for (const Material& material : survey.scene().materials) shines.push_back(shineOf(material));
    std::vector<float> scores(all.size());
    parallelFor(all.size(), [&](size_t i) {
        scores[i] = richnessOf(survey, shines, all[i], room ? 0.6F * eyeHeight : 0.1F * size);
    });

    std::vector<Viewpoint> chosen;
    while (std::ssize(chosen) < count && !all.empty() && std::ranges::max(scores) > -infinity) {
        const Viewpoint best =
            chosen.emplace_back(all[static_cast<size_t>(std::ranges::max_element(scores) - scores.begin())]);
        for (size_t i = 0; i < all.size(); ++i) {
            const float apart = distance(all[i].eye, best.eye) / size +
                                distance(normalize(all[i].target - all[i].eye), normalize(best.target - best.eye));
            scores[i] -= apart < 0.3F ? infinity : 0.25F * std::max(1 - apart, 0.0F);
        }
    }
    return chosen;
}

}  // namespace rl
