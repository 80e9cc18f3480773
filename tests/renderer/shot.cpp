#include "tests/renderer/shot.hpp"

#include <cstdlib>
#include <numeric>

#include "core/scene/focus.hpp"

namespace rl::studio {

Device& sharedDevice() {
    const char* index = std::getenv("REFLECTLAB_TEST_DEVICE");
    static const auto device = [&] {
        auto opened = std::make_unique<Device>(
            DeviceRequest{.index = index != nullptr ? std::optional(std::stoi(index)) : std::nullopt, .debug = true});
        opened->drivenAsGpu |= std::getenv("REFLECTLAB_TEST_AS_GPU") != nullptr;
        return opened;
    }();
    return *device;
}

Settings testSettings(const Overrides& overrides) {
    Settings settings;
    settings.set("size", "160x120").set("msaa", "1").set("probe.resolution", "128").set("shadows.tile_size", "128");
    settings.set("radiosity.enabled", "false").set("probe.parallax", "box").set("sdf.voxels", "20000");
    for (const auto& [key, value] : overrides) settings.set(key, value);
    return settings;
}

vec2 Shot::project(vec3 point) const {
    const vec3 local = transformPoint(inverse(camera.transform), point);
    const float halfHeight = camera.orthoHeight > 0 ? camera.orthoHeight / 2 : -local.z * std::tan(camera.yfov / 2);
    return 0.5F * (vec2(image.size()) + vec2(local.x, -local.y) / halfHeight * static_cast<float>(image.height));
}

vec3 Shot::pixel(ivec2 place) const {
    if (place != glm::clamp(place, ivec2(0), image.size() - 1)) throw std::out_of_range("the point is off screen");
    const float* values = image.pixel(place.x, place.y);
    return {values[0], values[1], values[2]};
}

vec3 Shot::around(vec3 point, int radius) const {
    vec3 sum(0);
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) sum += pixel(ivec2(project(point)) + ivec2(x, y));
    }
    return sum / static_cast<float>((2 * radius + 1) * (2 * radius + 1));
}

int Shot::count(vec3 color) const {
    int found = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) found += maxComponent(abs(pixel({x, y}) - color)) < 0.1F ? 1 : 0;
    }
    return found;
}

Shot shoot(Renderer& renderer, const Camera& camera) {
    renderer.render(camera);
    return {camera, renderer.linearImage()};
}

Shot shoot(const Scene& scene, const Camera& camera, const Methods& chain, const Overrides& overrides) {
    Scene focused = scene;
    focused.focus = findFocus(scene, camera);
    Renderer renderer(sharedDevice(), focused);
    renderer.configure(chain, testSettings(overrides));
    return shoot(renderer, camera);
}

Inspection inspectShot(const Scene& scene, const Camera& camera, const Methods& chain, const InspectionRequest& request,
                       const Overrides& overrides) {
    Renderer renderer(sharedDevice(), scene);
    renderer.configure(chain, testSettings(overrides));
    return renderer.inspect(camera, request);
}

double meanDifference(const ImageF& first, const ImageF& second) {
    const auto difference = [](float a, float b) { return std::abs(std::min(a, 1.0F) - std::min(b, 1.0F)); };
    return std::inner_product(first.values.begin(), first.values.end(), second.values.begin(), 0.0, std::plus{},
                              difference) /
           static_cast<double>(first.values.size());
}

}  // namespace rl::studio
