#pragma once

#include "core/scene/ray_caster.hpp"

namespace rl {

/// A space with a floor and walls.
struct Interior {
    float floor = 0;               ///< Its height.
    std::optional<float> ceiling;  ///< Unset if it is open to the sky.
    std::vector<vec3> spots;       ///< Evenly spread points of bare floor.
    float floorArea = 0;
    std::optional<vec3> opening;  ///< The way out through a missing wall.
};

/// What kind of place a scene is, found by casting rays. Nothing here depends on the scene's scale or position.
class Survey {
public:
    struct Sight {
        float distance;
        vec3 normal;  ///< Toward the viewer.
        size_t object;
        bool front;
        bool drawn;  ///< It is the front, or the material is double-sided.
    };

    explicit Survey(Scene scene);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The bounds, without a ground plane that reaches far past the rest.
    [[nodiscard]] const Box& subject() const { return subject_; }
    /// The height of a thin plane that everything else stands on.
    [[nodiscard]] std::optional<float> ground() const { return ground_; }
    [[nodiscard]] const std::optional<Interior>& interior() const { return interior_; }
    [[nodiscard]] bool roofed() const { return interior_ && interior_->ceiling; }

    [[nodiscard]] std::optional<Sight> look(vec3 from, vec3 direction, float maxDistance = infinity) const;

    struct Ray {
        vec3 origin;
        vec3 direction;
        std::optional<Sight> sight;
    };
    /// A coarse picture: a grid of rays over the camera's view, row by row.
    [[nodiscard]] std::vector<Ray> glance(const Camera& camera, ivec2 grid) const;

private:
    void findGround();

    Scene scene_;
    RayCaster caster_;
    Box subject_;
    std::optional<float> ground_;
    std::optional<Interior> interior_;
};

/// The shape of image that automatic cameras are composed for.
inline constexpr float composedAspect = 16.0F / 9;

/// The horizontal direction at an angle from +Z toward +X.
inline vec3 heading(float radians) { return {std::sin(radians), 0, std::cos(radians)}; }

}  // namespace rl
