#include "core/regression/automatic_choices.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/scene/staging/auto_camera.hpp"
#include "core/scene/units.hpp"

namespace rl {

AutomaticChoices::AutomaticChoices(const Shot& shot, const Settings& settings) {
    const StagingChoices& staged = shot.source().staged;
    const Scene& scene = shot.scene();
    const Camera& camera = shot.camera;
    constexpr float exposureTolerance = 0.03F;    // In stops. Drivers differ in a few of the paths that are metered.
    constexpr float brightnessTolerance = 1e-3F;  // As a fraction. It is far less than one level of 255.
    constexpr float directionTolerance = 1e-4F;   // In radians.
    const float sceneSize = bounds(scene).diagonal();
    const auto lengthTolerance = [&](float distanceFromOrigin) {
        return 1e-5F * sceneSize + 5e-7F * distanceFromOrigin;
    };
    const auto addVector = [&](const std::string& name, vec3 value, float tolerance) {
        add(name, {value.x, value.y, value.z}, tolerance);
    };

    if (shot.automaticExposure() != 0) add("exposure", {shot.automaticExposure()}, exposureTolerance);
    if (staged.lightScale != 1) add("light scale", {staged.lightScale}, brightnessTolerance * staged.lightScale);
    for (size_t index = 0; index < staged.addedLights.size(); ++index) {
        const Light& light = staged.addedLights[index];
        const bool isSun = light.type == LightType::directional;
        const std::string name = isSun ? "sun" : fmt::format("lamp {}", index);
        addVector(name + " intensity", light.intensity, brightnessTolerance * maxComponent(light.intensity));
        addVector(name + " direction", light.direction, directionTolerance);
        if (!isSun) addVector(name + " position", light.position, lengthTolerance(length(light.position)));
    }
    if (staged.floorHeight) add("floor height", {*staged.floorHeight}, lengthTolerance(std::abs(*staged.floorHeight)));
    if (settings.is("unit", "auto") && settings.hasMetres()) {
        std::set<std::string> notes;  // The renderer has logged them.
        add("unit in metres", {static_cast<float>(metresPerUnit(settings, scene, notes))}, 0);
    }
    if (camera.name == autoCameraName) {
        const vec3 position(camera.transform[3]);
        addVector("camera position", position, lengthTolerance(length(position)));
        addVector("camera direction", -vec3(camera.transform[2]), directionTolerance);
    }
}

void AutomaticChoices::add(const std::string& name, std::vector<float> values, float tolerance) {
    values_[name] = std::move(values);
    tolerances_[name] = tolerance;
}

std::vector<std::string> AutomaticChoices::changesFrom(const ChoiceValues& recorded) const {
    const auto describe = [](const ChoiceValues& choices, const std::string& name) -> std::string {
        if (!choices.contains(name)) return "not needed";
        const std::string numbers = fmt::format("{:.6g}", fmt::join(choices.at(name), ", "));
        return choices.at(name).size() > 1 ? "(" + numbers + ")" : numbers;
    };
    ChoiceValues all = recorded;
    all.insert(values_.begin(), values_.end());
    std::vector<std::string> changes;
    for (const auto& choice : all) {
        const std::string& name = choice.first;
        const auto agree = [&](float a, float b) { return std::abs(a - b) <= tolerances_.at(name); };
        const bool inBoth = recorded.contains(name) && values_.contains(name);
        if (inBoth && std::ranges::equal(recorded.at(name), values_.at(name), agree)) continue;
        changes.push_back(fmt::format("the automatic {} was {} for the reference, and is {}", name,
                                      describe(recorded, name), describe(values_, name)));
    }
    return changes;
}

}  // namespace rl
