#include "core/scene/focus.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/parallel.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

/// Both are multiples of the height of the view, at the distance of what it shows.
constexpr float hugeDiagonal = 20;
constexpr float focusRadius = 4;

struct ViewRay {
    vec3 origin;
    vec3 direction;  ///< One unit long along the camera's axis, so that distances along it are depths.
    float depth = infinity;

    [[nodiscard]] bool crosses(const Box& box) const {
        const vec3 toMin = (box.min - origin) / direction;
        const vec3 toMax = (box.max - origin) / direction;
        return std::max(maxComponent(glm::min(toMin, toMax)), 0.0F) <= -1.0001F * maxComponent(-glm::max(toMin, toMax));
    }

    /// Moller and Trumbore 1997.
    void shortenTo(const std::array<vec3, 3>& corners, bool doubleSided) {
        const vec3 firstEdge = corners[1] - corners[0];
        const vec3 secondEdge = corners[2] - corners[0];
        const vec3 p = cross(direction, secondEdge);
        const vec3 q = cross(origin - corners[0], firstEdge);
        const float facing = dot(firstEdge, p);
        const vec3 solved = vec3(dot(origin - corners[0], p), dot(direction, q), dot(secondEdge, q)) / facing;
        const bool inside = solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1;
        if (inside && solved.z > 0 && (facing > 0 || doubleSided)) depth = std::min(depth, solved.z);
    }
};

float viewHeightAt(const Camera& camera, float depth) {
    return camera.orthoHeight > 0 ? camera.orthoHeight : 2 * std::tan(camera.yfov / 2) * depth;
}

std::vector<ViewRay> raysAcross(const Camera& camera) {
    constexpr int side = 6;
    std::vector<ViewRay> rays;
    for (int cell = 0; cell < side * side; ++cell) {
        const vec2 offset = ((vec2(cell % side, cell / side) + 0.5F) / float{side} - 0.5F) * viewHeightAt(camera, 1);
        const bool parallel = camera.orthoHeight > 0;
        rays.push_back({transformPoint(camera.transform, vec3(parallel ? offset : vec2(0), 0)),
                        mat3(camera.transform) * vec3(parallel ? vec2(0) : offset, -1)});
    }
    return rays;
}

/// For so few rays, testing each object's triangles is several times quicker than building a tree over them.
void castAtScene(std::vector<ViewRay>& rays, const Scene& scene) {
    const std::vector<ViewRay> uncast = rays;
    std::mutex mutex;
    parallelFor(scene.objects.size(), [&](size_t index) {
        const Object& object = scene.objects[index];
        const Material& material = scene.materials[object.material];
        if (object.dynamic) return;
        const WorldMesh mesh(object);
        Box box;
        for (const vec3 position : mesh.positions) box.add(position);
        for (size_t i = 0; i < uncast.size(); ++i) {
            ViewRay ray = uncast[i];
            if (!ray.crosses(box)) continue;
            for (const uvec3 triangle : mesh.triangles) ray.shortenTo(mesh.corners(triangle), material.doubleSided);
            const std::scoped_lock lock(mutex);
            rays[i].depth = std::min(rays[i].depth, ray.depth);
        }
    });
}

}  // namespace

std::optional<Focus> findFocus(const Scene& scene, const Camera& camera) {
    std::vector<ViewRay> rays = raysAcross(camera);
    castAtScene(rays, scene);
    std::ranges::sort(rays, {}, &ViewRay::depth);
    const auto hits = static_cast<size_t>(std::ranges::find(rays, infinity, &ViewRay::depth) - rays.begin());
    if (hits == 0) return std::nullopt;

    // The middle ray of all is preferred to the middle one of those that hit, which would move with the horizon.
    const float depth = rays[std::min(rays.size() / 2, hits * 3 / 4)].depth;
    const float height = viewHeightAt(camera, depth);
    const Box whole = steadyBounds(scene);
    if (whole.diagonal() <= hugeDiagonal * height) return std::nullopt;
    const vec3 center = transformPoint(camera.transform, {0, 0, -depth});
    const float radius = focusRadius * height;
    return Focus{.bounds = {glm::max(whole.min, center - radius), glm::min(whole.max, center + radius)},
                 .depth = depth,
                 .viewHeight = height};
}

Box focusBounds(const Scene& scene) { return scene.focus ? scene.focus->bounds : steadyBounds(scene); }

std::vector<vec3> clipToBox(const std::array<vec3, 3>& triangle, const Box& box) {
    // Sutherland and Hodgman 1974.
    std::vector<vec3> polygon(triangle.begin(), triangle.end());
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto inside = [&](vec3 point) {
            return side % 2 == 0 ? point[axis] - box.min[axis] : box.max[axis] - point[axis];
        };
        std::vector<vec3> kept;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const vec3 from = polygon[i];
            const vec3 to = polygon[(i + 1) % polygon.size()];
            if (inside(from) >= 0) kept.push_back(from);
            if ((inside(from) < 0) != (inside(to) < 0))
                kept.push_back(mix(from, to, inside(from) / (inside(from) - inside(to))));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

}  // namespace rl
