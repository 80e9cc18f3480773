#include "core/experiment/camera_path.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/scene/ray_caster.hpp"

namespace rl {
namespace {

vec3 pivotSeenBy(const RayCaster& caster, const Scene& scene, const Camera& camera) {
    const vec3 eye = camera.transform[3];
    const vec3 forward = -camera.transform[2];
    std::vector<float> depths;
    for (int y = -2; y <= 2; ++y) {
        for (int x = -2; x <= 2; ++x) {
            const vec3 aside = mat3(camera.transform) * vec3(x, y, 0) / 8.0F;
            const vec3 direction = camera.orthoHeight > 0 ? forward : normalize(forward + aside * camera.yfov);
            if (const auto hit = caster.cast(eye + aside * camera.orthoHeight, direction)) {
                depths.push_back(hit->distance * dot(direction, forward));
            }
        }
    }
    if (depths.empty()) return eye + forward * distance(eye, bounds(scene).center());
    std::ranges::sort(depths);
    return eye + forward * depths[depths.size() / 2];
}

}  // namespace

vec3 orbitPivot(const Scene& scene, const Camera& camera) { return pivotSeenBy(RayCaster(scene), scene, camera); }

Camera orbited(Camera camera, vec3 pivot, float degrees) {
    const mat4 turn = glm::rotate(glm::translate(mat4(1), pivot), glm::radians(degrees), vec3(0, 1, 0));
    camera.transform = glm::translate(turn, -pivot) * camera.transform;
    return camera;
}

Camera nearbyView(const Scene& scene, const Camera& camera, float degrees) {
    const RayCaster caster(scene);
    const vec3 pivot = pivotSeenBy(caster, scene, camera);
    const vec3 eye = camera.transform[3];
    const vec3 step = vec3(orbited(camera, pivot, degrees).transform[3]) - eye;
    const auto wall = length(step) > 0 ? caster.cast(eye, normalize(step), 1.25F * length(step)) : std::nullopt;
    return orbited(camera, pivot, wall ? 0.8F * degrees * wall->distance / length(step) : degrees);
}

Camera cameraBetween(std::span<const Camera> keys, float part) {
    const float position = std::clamp(part, 0.0F, 1.0F) * static_cast<float>(keys.size() - 1);
    const Camera& from = keys[static_cast<size_t>(position)];
    const Camera& to = keys[static_cast<size_t>(std::ceil(position))];
    const float blend = glm::fract(position);

    Camera camera = from;
    camera.transform = mat4_cast(slerp(quat_cast(from.transform), quat_cast(to.transform), blend));
    camera.transform[3] = mix(from.transform[3], to.transform[3], blend);
    camera.yfov = glm::mix(from.yfov, to.yfov, blend);
    if (from.orthoHeight > 0 && to.orthoHeight > 0)
        camera.orthoHeight = glm::mix(from.orthoHeight, to.orthoHeight, blend);
    return camera;
}

}  // namespace rl
