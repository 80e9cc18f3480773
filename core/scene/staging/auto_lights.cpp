#include "core/scene/staging/auto_lights.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/image/color.hpp"
#include "core/scene/rest_mesh.hpp"

namespace rl {
namespace {

constexpr size_t mostLamps = 4;
constexpr float lampIrradiance = 2.8F;  // Straight below a lamp.

Light sunFor(const Camera& camera) {
    const vec3 back(camera.transform[2]);
    const vec3 toSun = heading(std::atan2(back.x, back.z) - glm::radians(55.0F)) + vec3(0, 1.15F, 0);
    return {.name = "auto sun",
            .type = LightType::directional,
            .intensity = 2.2F * vec3(1, 0.95F, 0.87F),
            .direction = -normalize(toSun)};
}

/// A wide spot light, which falls off much as a glowing panel does.
Light lamp(vec3 position, vec3 direction, vec3 color, float roomHeight) {
    return {.type = LightType::spot,
            .intensity = color / luminance(color) * lampIrradiance * roomHeight * roomHeight,
            .position = position,
            .direction = direction,
            .innerCone = glm::radians(35.0F),
            .outerCone = glm::radians(75.0F)};
}

/// A lamp just in front of the object, if that is flat and glows into the room.
std::optional<Light> lampAtPanel(const Survey& survey, const Object& object, float roomHeight) {
    const Material& material = survey.scene().materials[object.material];
    if (luminance(material.emissive) < 1 || material.texture(Slot::emissive).image) return std::nullopt;
    vec3 facing(0);
    float area = 0;
    for (const uvec3 triangle : object.mesh->triangles) {
        const vec3 normal = areaVector(*object.mesh, triangle, object.transform) / roomHeight / roomHeight;
        facing += normal;
        area += length(normal);
    }
    if (!(length(facing) > 0.9F * area)) return std::nullopt;
    const vec3 center = bounds(object).center();
    for (const vec3 direction : {normalize(facing), -normalize(facing)}) {
        const vec3 position = center + 0.01F * roomHeight * direction;
        const auto opposite = survey.look(position, direction);
        if (opposite && opposite->distance > 0.2F * roomHeight)
            return lamp(position, direction, material.emissive, roomHeight);
    }
    return std::nullopt;
}

std::vector<Light> panelLamps(const Survey& survey, float roomHeight) {
    std::vector<Light> lamps;
    for (const Object& object : survey.scene().objects) {
        if (const auto light = lampAtPanel(survey, object, roomHeight)) lamps.push_back(*light);
    }
    // More panels than lamps are a lit ceiling, which evenly spread lamps stand for better.
    if (lamps.size() > mostLamps) lamps.clear();
    for (Light& light : lamps) light.intensity /= std::sqrt(static_cast<float>(lamps.size()));
    return lamps;
}

/// Halves the spots along their longer side until there are `count` groups, and takes the middle spot of each.
void spreadOver(std::span<vec3> spots, size_t count, std::vector<vec3>& chosen) {
    Box box;
    for (const vec3 spot : spots) box.add(spot);
    if (count == 1 || spots.size() < 2 * count) {
        chosen.push_back(std::ranges::min(spots, {}, [&](vec3 spot) { return distance(spot, box.center()); }));
        return;
    }
    const int axis = box.size().x > box.size().z ? 0 : 2;
    std::ranges::stable_sort(spots, {}, [&](vec3 spot) { return spot[axis]; });
    const size_t split = spots.size() * (count / 2) / count;
    spreadOver(spots.first(split), count / 2, chosen);
    spreadOver(spots.subspan(split), count - count / 2, chosen);
}

std::vector<Light> ceilingLamps(const Survey& survey, Interior room, float height) {
    const float wanted = std::ceil(room.floorArea / (2 * height * height));
    std::vector<vec3> places;
    spreadOver(room.spots, static_cast<size_t>(std::clamp(wanted, 1.0F, float{mostLamps})), places);
    std::vector<Light> lamps;
    for (const vec3 place : places) {
        const auto above = survey.look(place + vec3(0, height / 2, 0), {0, 1, 0}, height / 2);
        const float lift = 0.96F * (above ? height / 2 + above->distance : height);
        lamps.push_back(lamp(place + vec3(0, lift, 0), {0, -1, 0}, {1, 0.9F, 0.76F}, lift));
    }
    return lamps;
}

float irradianceAt(const Survey& survey, const Light& light, vec3 point, vec3 normal) {
    const bool sun = light.type == LightType::directional;
    const float reach = sun ? infinity : distance(light.position, point);
    const vec3 toLight = sun ? -light.direction : normalizeOr(light.position - point, normal);
    const bool outsideCone =
        light.type == LightType::spot && dot(-toLight, light.direction) < std::cos(light.outerCone);
    if (outsideCone || reach > light.range || reach == 0 || survey.look(point, toLight, reach)) return 0;
    return luminance(light.intensity) * std::max(dot(normal, toLight), 0.0F) / (sun ? 1 : reach * reach);
}

/// With the mean of its texture.
float meanEmission(const Material& material) {
    const Image8* image = material.texture(Slot::emissive).image.get();
    if (material.unlit || luminance(material.emissive) <= 0) return 0;
    if (image == nullptr) return luminance(material.emissive);
    const auto& linear = srgbTable<uint8_t>();
    glm::dvec3 sum(0);
    for (size_t i = 0; i < image->values.size(); i += 4)
        sum += glm::dvec3(linear[image->values[i]], linear[image->values[i + 1]], linear[image->values[i + 2]]);
    return luminance(material.emissive * vec3(4.0 * sum / static_cast<double>(image->values.size())));
}

}  // namespace

bool isLitByEmitters(const Scene& scene) {
    // The radiance of a white surface, were the light spread evenly over all, before any bounce.
    constexpr double leastBrightness = 0.04;
    std::vector<float> emissions;
    std::ranges::transform(scene.materials, std::back_inserter(emissions), meanEmission);
    if (std::ranges::none_of(emissions, [](float emission) { return emission > 0; })) return false;
    double power = 0;
    double wholeArea = 0;
    for (const Object& object : scene.objects) {
        double area = 0;
        for (const uvec3 triangle : object.mesh->triangles)
            area += length(glm::dvec3(areaVector(*object.mesh, triangle, object.transform)));
        wholeArea += area;
        if (!object.dynamic) power += area * emissions[object.material];
    }
    return power > leastBrightness * wholeArea;
}

bool needsLight(const Scene& scene) {
    return std::ranges::any_of(scene.objects,
                               [&](const Object& object) { return scene.materials[object.material].diffuse(); });
}

AutoLighting composeLighting(const Survey& survey, const Camera& camera, bool lightBounces) {
    if (!survey.roofed()) return {{sunFor(camera)}};
    const Interior& room = *survey.interior();
    const float height = *room.ceiling - room.floor;
    std::vector<Light> lamps = panelLamps(survey, height);
    if (lamps.empty()) lamps = ceilingLamps(survey, room, height);
    for (size_t index = 0; index < lamps.size(); ++index) lamps[index].name = fmt::format("auto lamp {}", index);
    return {lamps, lightBounces ? 1 : 0.7F};
}

float typicalIrradiance(const Survey& survey, const Camera& camera, const std::vector<Light>& lights) {
    std::vector<float> lit;
    for (const auto& [origin, direction, sight] : survey.glance(camera, {48, 27})) {
        if (!sight) continue;
        const vec3 point = origin + sight->distance * (direction + 1e-3F * sight->normal);
        float sum = 0;
        for (const Light& light : lights) sum += irradianceAt(survey, light, point, sight->normal);
        if (sum > 0) lit.push_back(sum);
    }
    std::ranges::sort(lit);
    return lit.empty() ? 0 : lit[lit.size() * 2 / 3];
}

}  // namespace rl
