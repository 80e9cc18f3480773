#include "core/io/model/triangulation.hpp"

#include <algorithm>

namespace rl {
namespace {

/// Cuts off one ear at a time: a convex corner whose triangle holds no other corner (Meisters 1975).
class EarClipper {
public:
    EarClipper(std::span<const unsigned> corners, std::span<const vec3> positions) {
        const size_t count = corners.size();
        const glm::dvec3 origin(positions[corners[0]]);
        for (size_t i = 0; i < count; ++i) {
            ring_.push_back(
                {glm::dvec3(positions[corners[i]]) - origin, corners[i], (i + count - 1) % count, (i + 1) % count});
        }
        for (const Corner& corner : ring_) normal_ += cross(corner.position, ring_[corner.next].position);
        for (size_t i = 0; i < count; ++i) {
            if (!isConvex(i)) reflex_.push_back(i);
        }
    }

    void clip(std::vector<uvec3>& triangles) {
        size_t at = 1;
        size_t failures = 0;
        bool tangled = false;  // A polygon that crosses itself or has no area runs out of ears. The rest is a fan.
        for (size_t left = ring_.size(); left > 2; at = ring_[at].next) {
            if (!tangled && !isEar(at)) {
                tangled = ++failures == left;
                continue;
            }
            const Corner& ear = ring_[at];
            triangles.emplace_back(ring_[ear.previous].vertex, ear.vertex, ring_[ear.next].vertex);
            ring_[ear.previous].next = ear.next;
            ring_[ear.next].previous = ear.previous;
            std::erase_if(reflex_, [&](size_t i) { return (i == ear.previous || i == ear.next) && isConvex(i); });
            failures = 0;
            --left;
        }
    }

private:
    struct Corner {
        glm::dvec3 position;
        unsigned vertex;
        size_t previous;
        size_t next;
    };

    /// Positive if the path through the three corners turns as the polygon does.
    [[nodiscard]] double turn(size_t a, size_t b, size_t c) const {
        return dot(cross(ring_[b].position - ring_[a].position, ring_[c].position - ring_[a].position), normal_);
    }

    [[nodiscard]] bool isConvex(size_t i) const { return turn(ring_[i].previous, i, ring_[i].next) > 0; }

    [[nodiscard]] bool isEar(size_t b) const {
        const size_t a = ring_[b].previous;
        const size_t c = ring_[b].next;
        return isConvex(b) && std::ranges::none_of(reflex_, [&](size_t i) {
                   const auto isAt = [&](size_t corner) { return ring_[i].position == ring_[corner].position; };
                   return !isAt(a) && !isAt(b) && !isAt(c) && turn(a, b, i) >= 0 && turn(b, c, i) >= 0 &&
                          turn(c, a, i) >= 0;
               });
    }

    std::vector<Corner> ring_;
    std::vector<size_t> reflex_;  ///< Only these corners can lie in a triangle that is no ear.
    glm::dvec3 normal_{0};
};

/// Most faces are quads that their first diagonal divides, and need no search for ears.
bool isPlainQuad(std::span<const unsigned> corners, std::span<const vec3> positions) {
    if (corners.size() != 4) return false;
    const auto fromFirst = [&](size_t i) { return glm::dvec3(positions[corners[i]] - positions[corners[0]]); };
    return dot(cross(fromFirst(1), fromFirst(2)), cross(fromFirst(2), fromFirst(3))) > 0;
}

}  // namespace

void triangulate(std::span<const unsigned> corners, std::span<const vec3> positions, std::vector<uvec3>& triangles) {
    if (corners.size() < 3) return;
    if (corners.size() > 3 && !isPlainQuad(corners, positions)) return EarClipper(corners, positions).clip(triangles);
    for (size_t i = 2; i < corners.size(); ++i) triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
}

}  // namespace rl
