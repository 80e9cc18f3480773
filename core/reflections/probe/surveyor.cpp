#include "core/reflections/probe/surveyor.hpp"

#include <algorithm>
#include <cmath>

#include "core/scene/focus.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr size_t targetCount = 512;

/// Roberts' additive recurrence: evenly spread points in the unit 5-cube.
float evenlySpread(size_t index, int dimension) {
    constexpr double root = 1.1347241384015194;  // x^6 = x + 1
    return static_cast<float>(glm::fract(0.5 + static_cast<double>(index) * std::pow(root, -1 - dimension)));
}

vec3 onSphere(size_t index) {
    const float z = 2 * evenlySpread(index, 3) - 1;
    const float turn = 2 * pi * evenlySpread(index, 4);
    return {std::sqrt(1 - z * z) * vec2(std::cos(turn), std::sin(turn)), z};
}

/// How plainly a material shows a reflection. Never zero, so that a scene of matte surfaces still gets probes.
float prominence(const Material& material) {
    return 1e-4F + (material.unlit ? 0 : glm::mix(0.2F, 1.0F, material.metallic) * (1.02F - material.roughness));
}

/// Points on the reflectors within the scene's focus, in proportion to their area and prominence.
std::vector<SurfacePoint> sampleReflectors(const Scene& scene) {
    using Triangle = std::array<vec3, 3>;
    const auto forEachTriangle = [&](const auto& visit) {
        for (const Object& object : scene.objects) {
            const WorldMesh mesh(object);
            const float weight = prominence(scene.materials[object.material]);
            const auto visitWeighted = [&](const Triangle& part) { visit(part, weight * length(areaVector(part))); };
            for (const uvec3 triangle : mesh.triangles) {
                if (!scene.focus) {
                    visitWeighted(mesh.corners(triangle));
                    continue;
                }
                const std::vector<vec3> fan = clipToBox(mesh.corners(triangle), scene.focus->bounds);
                for (size_t i = 2; i < fan.size(); ++i) visitWeighted({fan[0], fan[i - 1], fan[i]});
            }
        }
    };
    double total = 0;
    forEachTriangle([&](const Triangle&, float weight) { total += weight; });

    std::vector<SurfacePoint> points;
    double passed = 0;
    forEachTriangle([&](const Triangle& corners, float weight) {
        passed += weight;
        while ((static_cast<double>(points.size()) + 0.5) * total < passed * targetCount) {
            const vec3 onFarEdge = mix(corners[1], corners[2], evenlySpread(points.size(), 0));
            points.push_back({mix(corners[0], onFarEdge, std::sqrt(evenlySpread(points.size(), 1))),
                              normalize(areaVector(corners))});
        }
    });
    return points;
}

}  // namespace

std::vector<SurfacePoint> Surveyor::targets() const {
    std::vector<SurfacePoint> found;
    size_t index = 0;
    for (const SurfacePoint& from : sampleReflectors(scene_)) {
        const vec3 direction = normalize(from.normal + 0.999F * onSphere(index++));
        const vec3 origin = from.position + 1e-4F * size_ * from.normal;
        if (const auto hit = caster_.cast(origin, direction); hit && showsItsFace(*hit, direction)) {
            found.push_back({origin + hit->distance * direction, faceforward(hit->normal, direction, hit->normal)});
        }
    }
    return found;
}

float Surveyor::openness(vec3 position) const {
    constexpr size_t rays = 48;
    float nearest = infinity;
    size_t backFaces = 0;
    for (size_t i = 0; i < rays; ++i) {
        const auto hit = caster_.cast(position, onSphere(i));
        if (!hit) continue;
        nearest = std::min(nearest, hit->distance);
        backFaces += showsItsFace(*hit, onSphere(i)) ? 0U : 1U;
    }
    return backFaces > rays / 4 ? 0 : std::min(nearest / (0.15F * size_), 1.0F);
}

float Surveyor::sight(vec3 position, const SurfacePoint& target) const {
    const float span = distance(position, target.position);
    const vec3 direction = (target.position - position) / span;
    const float facing = -dot(direction, target.normal);
    return facing > 0 && !caster_.cast(position, direction, span - 1e-3F * size_) ? std::min(facing / 0.4F, 1.0F) : 0;
}

Box Surveyor::roomAround(vec3 position) const {
    Box room;
    for (int axis = 0; axis < 3; ++axis) {
        room.min[axis] = position[axis] - distanceToWall(position, -mat3(1)[axis]);
        room.max[axis] = position[axis] + distanceToWall(position, mat3(1)[axis]);
    }
    return room;
}

vec3 Surveyor::middleOf(const Box& room) const {
    return Box{glm::max(room.min, bounds_.min), glm::min(room.max, bounds_.max + 0.2F * size_)}.center();
}

vec3 Surveyor::candidate(size_t index) const {
    const vec3 unit(evenlySpread(index, 0), evenlySpread(index, 1), evenlySpread(index, 2));
    const float margin = index % 4 == 3 ? 0.2F * size_ : 0;
    return mix(bounds_.min - vec3(margin, 0, margin), bounds_.max + margin, unit);
}

bool Surveyor::showsItsFace(const RayCaster::Hit& hit, vec3 direction) const {
    return dot(hit.normal, direction) < 0 || scene_.materials[scene_.objects[hit.object].material].doubleSided;
}

std::optional<RayCaster::Hit> Surveyor::firstFace(vec3 origin, vec3 direction) const {
    float passed = 0;
    while (auto hit = caster_.cast(origin + passed * direction, direction)) {
        hit->distance += passed;
        if (showsItsFace(*hit, direction)) return hit;
        passed = hit->distance + 1e-4F * size_;
    }
    return std::nullopt;
}

float Surveyor::distanceToWall(vec3 position, vec3 outward) const {
    std::vector<float> distances;
    size_t open = 0;
    for (size_t i = 0; i < 64; ++i) {
        const vec3 direction = normalize(outward + 0.6F * onSphere(i));
        const auto hit = firstFace(position, direction);
        if (!hit) ++open;
        if (hit && std::abs(dot(hit->normal, outward)) > 0.7F)
            distances.push_back(hit->distance * dot(direction, outward));
    }
    if (distances.size() <= open) return 1e3F * size_;
    // The 70th percentile lies beyond the furniture, but short of whatever shows through a door.
    const auto wall = distances.begin() + std::ssize(distances) * 7 / 10;
    std::ranges::nth_element(distances, wall);
    return *wall;
}

}  // namespace rl
