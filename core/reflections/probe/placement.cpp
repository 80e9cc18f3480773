#include "core/reflections/probe/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/render/geometry.hpp"
#include "core/scene/ray_caster.hpp"

namespace rl {
namespace {

constexpr size_t candidateCount = 192;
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

struct SurfacePoint {
    vec3 position;
    vec3 normal;
};

/// How plainly a material shows a reflection. Never zero, so that a scene of matte surfaces still gets probes.
float prominence(const Material& material) {
    return 1e-4F + (material.unlit ? 0 : glm::mix(0.2F, 1.0F, material.metallic) * (1.02F - material.roughness));
}

/// Points on the reflectors, in proportion to their area and prominence.
std::vector<SurfacePoint> sampleReflectors(const Scene& scene) {
    const auto forEachTriangle = [&](const auto& visit) {
        for (const Object& object : scene.objects) {
            const WorldMesh mesh(object);
            const float weight = prominence(scene.materials[object.material]);
            for (const uvec3 triangle : mesh.triangles)
                visit(mesh, triangle, weight * length(mesh.areaVector(triangle)));
        }
    };
    double total = 0;
    forEachTriangle([&](const WorldMesh&, uvec3, float weight) { total += weight; });

    std::vector<SurfacePoint> points;
    double passed = 0;
    forEachTriangle([&](const WorldMesh& mesh, uvec3 triangle, float weight) {
        passed += weight;
        while ((static_cast<double>(points.size()) + 0.5) * total < passed * targetCount) {
            const auto [a, b, c] = mesh.corners(triangle);
            const vec3 onFarEdge = mix(b, c, evenlySpread(points.size(), 0));
            points.push_back(
                {mix(a, onFarEdge, std::sqrt(evenlySpread(points.size(), 1))), normalize(mesh.areaVector(triangle))});
        }
    });
    return points;
}

class Surveyor {
public:
    Surveyor(const Scene& scene, const Box& bounds)
        : scene_(scene), caster_(scene), bounds_(bounds), size_(bounds.diagonal()) {}

    /// What the reflectors show: the points that a probe ought to see.
    [[nodiscard]] std::vector<SurfacePoint> targets() const {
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

    /// From 0, inside or against an object, to 1 in open space. What stands close to a probe fills its picture.
    [[nodiscard]] float openness(vec3 position) const {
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

    /// From 0, if the target is hidden or seen edge-on, to 1.
    [[nodiscard]] float sight(vec3 position, const SurfacePoint& target) const {
        const float span = distance(position, target.position);
        const vec3 direction = (target.position - position) / span;
        const float facing = -dot(direction, target.normal);
        return facing > 0 && !caster_.cast(position, direction, span - 1e-3F * size_) ? std::min(facing / 0.4F, 1.0F)
                                                                                      : 0;
    }

    /// The walls, floor and ceiling around a point. A side that is mostly open lies as good as infinitely far.
    [[nodiscard]] Box roomAround(vec3 position) const {
        Box room;
        for (int axis = 0; axis < 3; ++axis) {
            room.min[axis] = position[axis] - distanceToWall(position, -mat3(1)[axis]);
            room.max[axis] = position[axis] + distanceToWall(position, mat3(1)[axis]);
        }
        return room;
    }

    /// Around and above the scene too, since a lone object is best seen from outside its bounds.
    [[nodiscard]] vec3 candidate(size_t index) const {
        const vec3 unit(evenlySpread(index, 0), evenlySpread(index, 1), evenlySpread(index, 2));
        const float margin = index % 4 == 3 ? 0.2F * size_ : 0;
        return mix(bounds_.min - vec3(margin, 0, margin), bounds_.max + margin, unit);
    }

private:
    [[nodiscard]] bool showsItsFace(const RayCaster::Hit& hit, vec3 direction) const {
        return dot(hit.normal, direction) < 0 || scene_.materials[scene_.objects[hit.object].material].doubleSided;
    }

    [[nodiscard]] float distanceToWall(vec3 position, vec3 outward) const {
        std::vector<float> distances;
        size_t open = 0;
        for (size_t i = 0; i < 64; ++i) {
            const vec3 direction = normalize(outward + 0.6F * onSphere(i));
            const auto hit = caster_.cast(position, direction);
            if (!hit) ++open;
            if (hit && std::abs(dot(hit->normal, outward)) > 0.7F)
                distances.push_back(hit->distance * dot(direction, outward));
        }
        if (distances.size() <= open) return 1e3F * size_;
        // Past the furniture, but short of what shows through a door.
        const auto wall = distances.begin() + std::ssize(distances) * 7 / 10;
        std::ranges::nth_element(distances, wall);
        return *wall;
    }

    const Scene& scene_;
    RayCaster caster_;
    Box bounds_;
    float size_;
};

struct Candidate {
    vec3 position{0};
    float openness = 0;
    std::vector<float> sights;  ///< Of each target.
};

std::vector<Probe> coverGreedily(const Surveyor& surveyor, const PlacementRequest& request) {
    const std::vector<SurfacePoint> targets = surveyor.targets();
    std::vector<Candidate> candidates(candidateCount);
    parallelFor(candidateCount, [&](size_t i) {
        Candidate& candidate = candidates[i] = {surveyor.candidate(i), surveyor.openness(surveyor.candidate(i))};
        if (candidate.openness == 0) return;
        for (const SurfacePoint& target : targets)
            candidate.sights.push_back(surveyor.sight(candidate.position, target));
    });

    std::vector<float> covered(targets.size());
    const auto gain = [&](const Candidate& candidate) {
        const auto improvement = [](float sight, float before) { return std::max(sight - before, 0.0F); };
        return std::inner_product(candidate.sights.begin(), candidate.sights.end(), covered.begin(), 0.0F, std::plus{},
                                  improvement);
    };
    const auto merit = [&](const Candidate& candidate) {
        return (gain(candidate) + 1e-3F) * std::pow(candidate.openness, request.onePerRoom ? 0.5F : 0.2F);
    };
    const float leastGain = (request.onePerRoom ? 0.04F : 0.001F) * static_cast<float>(targets.size());

    std::vector<Probe> probes;
    while (std::ssize(probes) < request.maxCount && !candidates.empty()) {
        const Candidate best = *std::ranges::max_element(candidates, {}, merit);
        if (!probes.empty() && gain(best) <= leastGain) break;
        probes.push_back({best.position, surveyor.roomAround(best.position)});
        for (size_t i = 0; i < best.sights.size(); ++i) covered[i] = std::max(covered[i], best.sights[i]);
        if (request.onePerRoom) {
            std::erase_if(candidates,
                          [&](const Candidate& other) { return probes.back().box.contains(other.position); });
        }
    }
    return probes;
}

}  // namespace

std::vector<Probe> placeProbes(const Scene& scene, const Box& bounds, const PlacementRequest& request) {
    const Surveyor surveyor(scene, bounds);
    if (scene.probes.empty()) return coverGreedily(surveyor, request);
    std::vector<Probe> probes = scene.probes;
    for (Probe& probe : probes) {
        if (probe.box.empty()) probe.box = surveyor.roomAround(probe.position);
    }
    return probes;
}

}  // namespace rl
