#pragma once

#include <vector>

#include "core/scene/ray_caster.hpp"

namespace rl {

struct SurfacePoint {
    vec3 position;
    vec3 normal;
};

/// Judges places for probes, by casting rays at the scene.
class Surveyor {
public:
    Surveyor(const Scene& scene, const Box& bounds)
        : scene_(scene), caster_(scene), bounds_(bounds), size_(bounds.diagonal()) {}

    /// What the reflectors show: the points that a probe ought to see.
    [[nodiscard]] std::vector<SurfacePoint> targets() const;

    /// From 0, inside or against an object, to 1 in open space. What stands close to a probe fills its picture.
    [[nodiscard]] float openness(vec3 position) const;

    /// From 0, if the target is hidden or seen edge-on, to 1.
    [[nodiscard]] float sight(vec3 position, const SurfacePoint& target) const;

    /// The walls, floor and ceiling around a point. A side that is mostly open lies as good as infinitely far.
    [[nodiscard]] Box roomAround(vec3 position) const;

    /// The centre of the part of a room that lies within the scene.
    [[nodiscard]] vec3 middleOf(const Box& room) const;

    /// Around and above the scene too, since a lone object is best seen from outside its bounds.
    [[nodiscard]] vec3 candidate(size_t index) const;

private:
    [[nodiscard]] bool showsItsFace(const RayCaster::Hit& hit, vec3 direction) const;
    /// What a capture would show: it sees through back faces, as from the middle of a chrome ball.
    [[nodiscard]] std::optional<RayCaster::Hit> firstFace(vec3 origin, vec3 direction) const;
    [[nodiscard]] float distanceToWall(vec3 position, vec3 outward) const;

    const Scene& scene_;
    RayCaster caster_;
    Box bounds_;
    float size_;
};

}  // namespace rl
