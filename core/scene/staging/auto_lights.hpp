#pragma once

#include "core/scene/staging/survey.hpp"

namespace rl {

/// Whether any surface has a diffuse colour that a light would show.
bool needsLight(const Scene& scene);

/// Whether the static emissive surfaces are bright enough to light the scene, as a lamp is and a status light is not.
bool isLitByEmitters(const Scene& scene);

struct AutoLighting {
    std::vector<Light> lights;
    /// For the environment's intensity. Unless it is baked, its light passes through roofs, and would drown lamps and
    /// shadows.
    float environmentScale = 1;
};

/// Lamps at the glowing panels or the ceiling of a room; otherwise a sun over the camera's shoulder.
AutoLighting composeLighting(const Survey& survey, const Camera& camera, bool lightBounces);

/// The irradiance that the lights give to the well-lit part of the camera's view. 0 if they reach none of it.
float typicalIrradiance(const Survey& survey, const Camera& camera, const std::vector<Light>& lights);

}  // namespace rl
