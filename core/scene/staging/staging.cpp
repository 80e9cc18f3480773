#include "core/scene/staging/staging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/staging/auto_camera.hpp"
#include "core/scene/staging/auto_lights.hpp"
#include "core/scene/staging/floor.hpp"

namespace rl {
namespace {

std::vector<Scene> laterPoses(const SceneGraph& graph) {
    constexpr int count = 8;
    std::vector<Scene> poses;
    for (int step = 1; step <= count && graph.duration() > 0; ++step)
        poses.push_back(graph.at(graph.duration() * step / count));
    return poses;
}

/// Whether a fair part of the camera's view is of the scene's reflection in a floor laid under it.
bool seesReflection(const Survey& survey, const Camera& camera, float floor) {
    const std::vector<Survey::Ray> rays = survey.glance(camera, {32, 18});
    const auto reflecting = std::ranges::count_if(rays, [&](const Survey::Ray& ray) {
        const float distance = (floor - ray.origin.y) / ray.direction.y;
        if (ray.sight || ray.direction.y >= 0 || distance <= 0) return false;
        return survey.look(ray.origin + distance * ray.direction, ray.direction * vec3(1, -1, 1)).has_value();
    });
    return static_cast<float>(reflecting) > 0.03F * static_cast<float>(rays.size());
}

bool isImported(const AttachedLight& attached) { return attached.units != LightUnits::exact; }

/// Real lamps, in candela, are hundreds of times brighter than white at exposure 0. Other formats' have no units.
void exposeImportedLights(SceneGraph& graph, const Survey& survey, const Camera& camera, StagingChoices& choices) {
    std::vector<Light> imported;
    bool unitless = false;
    for (size_t index = 0; index < graph.lights.size(); ++index) {
        if (isImported(graph.lights[index])) imported.push_back(survey.scene().lights[index]);
        unitless = unitless || graph.lights[index].units == LightUnits::arbitrary;
    }
    const float brightness = typicalIrradiance(survey, camera, imported) / pi;
    const bool tooDim = unitless && brightness > 0 && brightness < 0.25F;
    if (!tooDim && brightness <= (unitless ? 2.0F : 8.0F)) return;
    const float scale = 0.8F / brightness;
    for (AttachedLight& attached : graph.lights) attached.light.intensity *= isImported(attached) ? scale : 1;
    choices.lightScale = scale;
    choices.notes.push_back(
        fmt::format("the model's lights are scaled by {:.3g} to suit exposure 0; lights=file keeps them", scale));
}

}  // namespace

StagingChoices stage(SceneGraph& graph, const Staging& staging) {
    Scene start = graph.at(0);
    const bool addCamera = staging.autoCamera || graph.cameras.empty();
    const bool addLights = staging.autoLights && graph.lights.empty() && needsLight(start) &&
                           !(staging.lightBounces && isLitByEmitters(start));
    const bool exposeLights = staging.autoLights && std::ranges::any_of(graph.lights, isImported);
    if (!staging.floorRoughness && !addCamera && !addLights && !exposeLights) return {};

    const Survey survey(std::move(start));
    StagingChoices choices;
    const std::vector<Scene> poses = laterPoses(graph);
    std::optional<float> floor;
    if (staging.floorRoughness) floor = makeReflectiveFloor(graph, survey, poses, *staging.floorRoughness);
    const bool floorUnseen = floor && !addCamera && !staging.keepCamera && !survey.interior() && !survey.ground() &&
                             !seesReflection(survey, survey.scene().cameras[0], *floor);
    if (floorUnseen)
        choices.notes.emplace_back("the model's first camera misses the reflection, so the default is 'auto'");
    if (addCamera || floorUnseen) graph.cameras.push_back({composeCamera(survey, poses, floor)});

    // The first camera, so that the lighting is the same whichever one is chosen.
    const Camera camera = survey.scene().cameras.empty() ? graph.cameras[0].camera : survey.scene().cameras[0];
    if (exposeLights) exposeImportedLights(graph, survey, camera, choices);
    // An environment map has its own sun.
    if (addLights && (survey.roofed() || !graph.environment.map)) {
        const AutoLighting lighting = composeLighting(survey, camera, staging.lightBounces);
        for (const Light& light : lighting.lights) graph.lights.push_back({light});
        graph.environment.intensity *= lighting.environmentScale;
        choices.addedLights = lighting.lights;
    }
    choices.floorHeight = floor;
    return choices;
}

}  // namespace rl
