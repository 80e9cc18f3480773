#pragma once

#include "core/light/tracing/ray_tracer.hpp"

namespace rl {

/// A batch of paths after the same number of steps, with one path in each texel. paths/wave.glsl writes it.
struct Wave {
    /// A ray toward a light. It starts where the path's next ray does.
    struct ShadowRays {
        gl::Scratch directions;
        gl::Scratch radiance;  ///< What the path gains if the ray gets through.
    };

    RayTextures rays;         ///< The next ones.
    gl::Scratch throughputs;  ///< What the light along the next ray counts for. w is the density of its direction.
    gl::Scratch found;        ///< What the path has gained in this step without a shadow ray. w is its history.
    ShadowRays toLights;      ///< Emitters and the environment. Null if the scene has neither.
    ShadowRays toPunctual;    ///< Null if no punctual light casts shadows.

    [[nodiscard]] gl::Target target(gl::Gpu& gpu) const {
        return gpu.target({rays.origins, rays.directions, throughputs, found, toLights.directions, toLights.radiance,
                           toPunctual.directions, toPunctual.radiance});
    }
};

}  // namespace rl
