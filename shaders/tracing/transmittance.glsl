// How light gets through alpha holes and glass. BLOCKERS is as in core/light/tracing/embree_scene.hpp.

#include "surface/lighting.glsl"
#include "tracing/hit.glsl"

// A ray that has passed through a surface at the distance t goes on from t times this.
const float JUST_BEYOND = 1.00001;
const int VISIBLE_SIDES = 0, SHADOW_CASTERS = 1, SIDES_AND_REFRACTORS = 2;

// What a shadow ray loses at one crossing; see opticalDepthOf. It is HUGE if the ray is blocked.
vec3 opticalDepthAt(Intersection hit, vec3 direction, int blockers) {
    if (MAX_LAYERS == 1) return vec3(HUGE);
    vec3 position;
    Material material = materialAt(hit, position);
    bool stops = blockers == SIDES_AND_REFRACTORS && refracts(material);
    vec3 share = stops ? vec3(1.0 - material.alpha) : transmittanceOf(material, direction);
    return maxOf(share) > 0.0 ? opticalDepthOf(share) - hit.side * hit.t * material.absorption : vec3(HUGE);
}

// The share of light that gets along a ray, which is two texels as in tracing/ray_texels.glsl.
vec3 transmittanceAlong(vec4 origin, vec4 direction, int blockers) {
    vec3 depth = vec3(direction.w > 0.0 ? 0.0 : HUGE);
    float after = origin.w;
    for (int layer = 0; layer < MAX_LAYERS && depth.r < 0.5 * HUGE; ++layer) {
        Intersection hit = intersectScene(origin.xyz, direction.xyz, after, direction.w, blockers == SHADOW_CASTERS);
        if (hit.triangle < 0) break;
        depth += opticalDepthAt(hit, direction.xyz, blockers);
        after = hit.t * JUST_BEYOND;
        if (MAX_LAYERS > 1) REPEAT_IF(depth.r < 0.5 * HUGE);
    }
    return depth.r < 0.5 * HUGE ? shareAfter(depth) : vec3(0.0);
}
