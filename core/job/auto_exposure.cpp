#include "core/job/auto_exposure.hpp"

#include <algorithm>
#include <numeric>

#include "core/scene/focus.hpp"

namespace rl {

bool needsMetering(const LoadedScene& source, const Scene& scene, const Settings& settings) {
    const bool emits = std::ranges::any_of(scene.materials, [](const Material& material) {
        return !material.unlit && maxComponent(material.emissive) > 0;
    });
    const bool lit = std::ranges::any_of(scene.objects,
                                         [&](const Object& object) { return !scene.materials[object.material].unlit; });
    return settings.text("exposure") == "auto" && settings.is("lights", "auto") &&
           settings.boolean("radiosity.enabled") && !source.sources.empty() && scene.lights.empty() && lit &&
           (emits || !settings.text("environment.map").empty());
}

float meterExposure(const LoadedScene& source, Renderer& renderer) {
    constexpr float middleGrey = 0.3F;  // About what the automatic lights give, so that both kinds of scene match.
    constexpr float toleratedStops = 1;
    Settings settings;
    settings.set("size", "32x18").set("samples", "32");
    Scene scene = source.at(0);
    const Camera camera = selectCamera(scene, settings);
    scene.focus = findFocus(scene, camera);
    renderer.pose(scene);
    renderer.configure({"pathtraced"}, settings);
    renderer.render(camera);
    const ImageF picture = renderer.linearImage();

    std::vector<float> luminances;
    for (size_t i = 0; i < picture.values.size(); i += 3) {
        const float value = luminance({picture.values[i], picture.values[i + 1], picture.values[i + 2]});
        if (value > 0) luminances.push_back(value);  // A black background says nothing of the light.
    }
    // Lamps, windows and deep shadows are left out, and the rest is averaged.
    std::ranges::sort(luminances);
    const auto first = luminances.begin() + std::ssize(luminances) * 3 / 10;
    const auto last = luminances.begin() + std::ssize(luminances) * 9 / 10;
    if (first == last) return 0;
    const float stops = std::log2(middleGrey * static_cast<float>(last - first) / std::reduce(first, last));
    return std::abs(stops) < toleratedStops ? 0 : std::clamp(stops, -30.0F, 30.0F);
}

}  // namespace rl
