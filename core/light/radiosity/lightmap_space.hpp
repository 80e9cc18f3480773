#pragma once

#include "core/scene/scene.hpp"

namespace rl {

/// Whether an object with these bounds is flat and level, as a floor or the ground is.
inline bool isLevel(const Box& box) { return box.size().y <= 0.01F * box.diagonal(); }

/// The space in which baked light is evenly spaced. Inside `core` it is world space. Outside, each coordinate grows
/// with the logarithm of the distance, so a ground that reaches the horizon takes few texels.
/// surface/baked_light.glsl has the same mapping.
struct LightmapSpace {
    /// The core surrounds the static objects in focus, but for flat ground that reaches beyond the rest.
    static LightmapSpace of(const Scene& scene);

    /// The distance from the core at which texels are twice as wide.
    [[nodiscard]] float falloff() const { return 0.125F * core.diagonal(); }

    [[nodiscard]] vec3 fromWorld(vec3 point) const {
        const vec3 inside = glm::clamp(point, core.min, core.max);
        if (inside == point) return point;
        return inside + sign(point - inside) * falloff() * glm::log(1.0F + abs(point - inside) / falloff());
    }

    [[nodiscard]] vec3 toWorld(vec3 point) const {
        const vec3 inside = glm::clamp(point, core.min, core.max);
        if (inside == point) return point;
        return inside + sign(point - inside) * falloff() * (glm::exp(abs(point - inside) / falloff()) - 1.0F);
    }

    [[nodiscard]] Box fromWorld(const Box& box) const { return {fromWorld(box.min), fromWorld(box.max)}; }

    Box core;
    bool holdsAll = true;  ///< Whether every static object lies in the core.
};

}  // namespace rl
