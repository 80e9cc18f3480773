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
    static constexpr size_t candidateCount = 256;

    struct Surroundings {
        /// From 0, inside or against an object, to 1 in open space. What stands close to a probe fills its picture.
        float openness = 0;
        float enclosure = 0;  ///< The share of all directions in which there is a surface.
    };

    Surveyor(const Scene& scene, const Box& bounds)
        : scene_(scene), caster_(scene), bounds_(bounds), size_(bounds.diagonal()) {}

    /// The points that a probe ought to see: the reflectors that likely viewers look at, and what they show.
    [[nodiscard]] std::vector<SurfacePoint> targets() const;

    [[nodiscard]] Surroundings surroundings(vec3 position) const;

    /// From 0, if the target is hidden or seen edge-on, to 1 if it is near and in plain view.
    [[nodiscard]] float sight(vec3 position, const SurfacePoint& target) const;

    /// A probe at a point, with the walls, floor and ceiling around it as its box. A side that is mostly open lies as
    /// good as infinitely far.
    [[nodiscard]] Probe roomAround(vec3 position) const;

    /// The centre of the part of a room that lies within the scene.
    [[nodiscard]] vec3 middleOf(const Probe& room) const;

    [[nodiscard]] bool hasCeiling(const Probe& room) const { return room.box.max.y < bounds_.max.y + size_; }

    /// Around and above the scene too, since a lone object is best seen from outside its bounds.
    [[nodiscard]] vec3 candidate(size_t index) const;

private:
    /// A reflector as a viewer sees it.
    struct Glance {
        SurfacePoint reflector;
        vec3 reflected;
        float weight;
    };

    [[nodiscard]] std::vector<Glance> glancesFrom(size_t viewer, float likelihood) const;
    /// How likely each candidate place is to be where the scene is looked at from.
    [[nodiscard]] std::vector<float> viewerLikelihoods() const;
    /// Cuts a box that spans both arms of an L down to one. `room` lies relative to `position`, along `axes`.
    void cutAtInnerCorners(vec3 position, const mat3& axes, Box& room) const;
    /// The turn about +Y, within an eighth of a full one, that most of the walls around a point share.
    [[nodiscard]] float headingOfWalls(vec3 position) const;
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
