#include "core/reflections/probe/surveyor.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <ranges>

#include "core/base/parallel.hpp"

namespace rl {
namespace {

constexpr double glanceCount = 256;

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

}  // namespace

std::vector<Surveyor::Glance> Surveyor::glancesFrom(size_t viewer, float likelihood) const {
    constexpr size_t rays = 96;
    const vec3 eye = candidate(viewer);
    const Box near{bounds_.min - 0.2F * size_, bounds_.max + 0.2F * size_};
    std::vector<Glance> glances;
    for (size_t i = 0; i < rays && likelihood > 0; ++i) {
        const vec3 direction = onSphere(viewer * rays + i);
        const auto hit = firstFace(eye, direction);
        if (!hit || !near.contains(eye + hit->distance * direction)) continue;
        const Material& material = scene_.materials[scene_.objects[hit->object].material];
        const vec3 normal = faceforward(hit->normal, direction, hit->normal);
        glances.push_back(
            {{eye + hit->distance * direction, normal}, reflect(direction, normal), likelihood * prominence(material)});
    }
    return glances;
}

std::vector<float> Surveyor::viewerLikelihoods() const {
    std::vector<Surroundings> places(candidateCount);
    parallelFor(candidateCount, [&](size_t viewer) { places[viewer] = surroundings(candidate(viewer)); });
    const auto inside = [](const Surroundings& around) { return std::pow(around.enclosure, 6.0F); };
    float insideShare = 0;
    for (const Surroundings& around : places) insideShare += inside(around) / candidateCount;
    // A room is looked at from inside. In an open scene, a hollow such as a cabin is no likelier than elsewhere.
    const bool isRoom = insideShare > 0.08F;
    const auto likelihood = [&](const Surroundings& around) {
        return std::min(4 * around.openness, 1.0F) * (1e-4F + (isRoom ? inside(around) : 1));
    };
    return places | std::views::transform(likelihood) | std::ranges::to<std::vector>();
}

std::vector<SurfacePoint> Surveyor::targets() const {
    const std::vector<float> likelihoods = viewerLikelihoods();
    std::vector<std::vector<Glance>> ofViewers(candidateCount);
    parallelFor(candidateCount, [&](size_t viewer) { ofViewers[viewer] = glancesFrom(viewer, likelihoods[viewer]); });
    double total = 0;
    for (const Glance& glance : std::views::join(ofViewers)) total += glance.weight;

    std::vector<SurfacePoint> found;
    double passed = 0;
    int taken = 0;
    for (const auto& [reflector, reflected, weight] : std::views::join(ofViewers)) {
        for (passed += weight; (taken + 0.5) * total < passed * glanceCount; ++taken) {
            found.push_back(reflector);
            const vec3 origin = reflector.position + 1e-4F * size_ * reflector.normal;
            if (const auto hit = firstFace(origin, reflected))
                found.push_back({origin + hit->distance * reflected, faceforward(hit->normal, reflected, hit->normal)});
        }
    }
    return found;
}

Surveyor::Surroundings Surveyor::surroundings(vec3 position) const {
    constexpr size_t rays = 48;
    float nearest = infinity;
    size_t hits = 0;
    size_t hiddenFaces = 0;
    std::map<size_t, size_t> backsOfObjects;
    for (size_t i = 0; i < rays; ++i) {
        const auto hit = caster_.cast(position, onSphere(i));
        if (!hit) continue;
        ++hits;
        nearest = std::min(nearest, hit->distance);
        hiddenFaces += showsItsFace(*hit, onSphere(i)) ? 0U : 1U;
        if (dot(hit->normal, onSphere(i)) > 0) ++backsOfObjects[hit->object];
    }
    if (hiddenFaces > rays / 4) return {};
    // The backs of one double-sided object, all around, are more likely a solid's inside than an empty room.
    const bool insideSolid = std::ranges::contains(std::views::values(backsOfObjects), rays);
    return {std::min(nearest / (0.15F * size_), 1.0F) * (insideSolid ? 1e-3F : 1), static_cast<float>(hits) / rays};
}

float Surveyor::sight(vec3 position, const SurfacePoint& target) const {
    const float span = distance(position, target.position);
    const vec3 direction = (target.position - position) / span;
    const float facing = -dot(direction, target.normal);
    if (!(facing > 0) || caster_.cast(position, direction, span - 1e-3F * size_)) return 0;
    return std::min(facing / 0.4F, 1.0F) / (1 + span / size_);
}

float Surveyor::headingOfWalls(vec3 position) const {
    constexpr float quarterTurn = pi / 2;
    std::vector<float> headings;
    for (size_t i = 0; i < 192; ++i) {
        const auto hit = firstFace(position, normalize(onSphere(i) * vec3(1, 0.5F, 1)));
        if (hit && std::abs(hit->normal.y) < 0.2F)
            headings.push_back(std::remainder(std::atan2(hit->normal.x, hit->normal.z), quarterTurn));
    }
    const auto support = [&](float heading) {
        return std::ranges::count_if(
            headings, [&](float other) { return std::abs(std::remainder(other - heading, quarterTurn)) < 0.01F; });
    };
    if (headings.empty()) return 0;
    const float commonest = *std::ranges::max_element(headings, {}, support);
    return 2 * support(commonest) > 3 * support(0) ? commonest : 0;
}

void Surveyor::cutAtInnerCorners(vec3 position, const mat3& axes, Box& room) const {
    if (maxComponent(room.size()) > 10 * size_) return;
    const vec3 eye = position + 0.8F * room.max.y * axes[1];  // It looks over the furniture.
    for (const vec3 sides : {vec3(0), vec3(1, 0, 0), vec3(0, 0, 1), vec3(1, 0, 1)}) {
        // Three rays toward the corner must all meet a wall early, so that a pillar is not taken for one.
        int blocked = 0;
        Box cut = room;
        for (const vec3 share : {vec3(0.8F, 0, 0.5F), vec3(0.5F, 0, 0.8F), vec3(0.7F, 0, 0.7F)}) {
            const vec3 aim = share * mix(room.min, room.max, sides);
            const auto hit = firstFace(eye, normalize(axes * aim));
            if (!hit || hit->distance > length(aim)) break;
            const vec3 facing = abs(hit->normal * axes);
            const int axis = facing.x > facing.z ? 0 : 2;
            if (facing[axis] < 0.9F) break;
            cut = room;
            (sides[axis] > 0 ? cut.max : cut.min)[axis] = hit->distance * normalize(aim)[axis];
            ++blocked;
        }
        if (blocked == 3) room = cut;
    }
}

Probe Surveyor::roomAround(vec3 position) const {
    const float heading = headingOfWalls(position);
    const mat3 axes(glm::rotate(mat4(1), heading, vec3(0, 1, 0)));
    Box room;
    for (int axis = 0; axis < 3; ++axis) {
        room.min[axis] = -distanceToWall(position, -axes[axis]);
        room.max[axis] = distanceToWall(position, axes[axis]);
    }
    cutAtInnerCorners(position, axes, room);
    const vec3 shift = position + (axes * room.center() - room.center());
    return {position, {room.min + shift, room.max + shift}, heading};
}

vec3 Surveyor::middleOf(const Probe& room) const {
    const Box scene = transformBox(room.worldToBox(), {bounds_.min, bounds_.max + 0.2F * size_});
    const Box shared{glm::max(room.box.min, scene.min), glm::min(room.box.max, scene.max)};
    return transformPoint(inverse(room.worldToBox()), shared.center());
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
