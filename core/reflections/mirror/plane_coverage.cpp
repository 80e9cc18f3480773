#include "core/reflections/mirror/plane_coverage.hpp"

namespace rl {
namespace {

Scene solidsOf(Scene scene) {
    std::erase_if(scene.objects, [&](const Object& object) { return !isSolid(scene, object); });
    return scene;
}

/// A solid plane must be what the ray hits. Rays pass through any other, which need only lie before the hit.
bool showsAlong(const VisiblePlane& seen, vec3 origin, vec3 direction, float hitDistance) {
    const MirrorPlane& plane = seen.plane;
    const float approach = -dot(vec3(plane.equation), direction);
    if (approach <= 0) return false;
    const float height = dot(plane.equation, vec4(origin, 1));
    const float heightOfHit = height - approach * hitDistance;
    const Box bounds{plane.bounds.min - seen.tolerance, plane.bounds.max + seen.tolerance};
    return height > 0 && heightOfHit < seen.tolerance && (!plane.solid || heightOfHit > -seen.tolerance) &&
           bounds.contains(origin + height / approach * direction);
}

}  // namespace

PlaneCoverage::PlaneCoverage(const Scene& scene) : solids_(solidsOf(scene)), caster_(solids_) {}

float PlaneCoverage::distanceToSolid(vec3 origin, vec3 direction, float pastBackFace) const {
    constexpr int mostBackFaces = 16;
    float passed = 0;
    for (int backFaces = 0; backFaces < mostBackFaces; ++backFaces) {
        const auto hit = caster_.cast(origin + passed * direction, direction);
        if (!hit) break;
        passed += hit->distance;
        if (dot(hit->normal, direction) < 0 || solids_.materials[solids_.objects[hit->object].material].doubleSided)
            return passed;
        passed += pastBackFace;
    }
    return infinity;
}

void PlaneCoverage::estimate(const View& view, const Rect& area, ivec2 grid, std::span<VisiblePlane> planes) const {
    const vec2 cell = vec2(area.size()) / vec2(grid);
    std::vector<VisiblePlane*> inRow;
    for (int row = 0; row < grid.y; ++row) {
        const float y = static_cast<float>(area.min.y) + (static_cast<float>(row) + 0.5F) * cell.y;
        inRow.clear();
        for (VisiblePlane& plane : planes) {
            if (plane.area.min.y <= static_cast<int>(y) && static_cast<int>(y) < plane.area.max.y)
                inRow.push_back(&plane);
        }
        for (int column = 0; column < grid.x && !inRow.empty(); ++column) {
            // Each row is shifted, so that a thin, upright plane cannot hide between two columns.
            const float shift = glm::fract(0.5F + 0.618034F * static_cast<float>(row));
            const float x = static_cast<float>(area.min.x) + (static_cast<float>(column) + shift) * cell.x;
            const auto [origin, direction] = view.rayThrough({x, y});
            const float hitDistance = distanceToSolid(origin, direction, 0.1F * inRow.front()->tolerance);
            for (VisiblePlane* plane : inRow) {
                if (showsAlong(*plane, origin, direction, hitDistance)) plane->pixels += cell.x * cell.y;
            }
        }
    }
}

}  // namespace rl
