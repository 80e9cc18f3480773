// Calls the `lookUp` that comes before this file; see core/render/lookup.hpp.

#include "common/gbuffer.glsl"
#include "common/ray.glsl"

// How a direction turns from one pixel to the next. More than half a radian is another surface.
vec3 turnWithinSurface(vec3 change) { return dot(change, change) < 0.25 ? change : vec3(0.0); }

// `alongX` and `alongY` are how the ray's direction changes from one pixel to the next.
vec3 lookUpOverPixel(Ray ray, vec3 alongX, vec3 alongY) {
#if OPT_REFLECTIONS_ANTIALIAS
    mat2x3 turn = mat2x3(turnWithinSurface(alongX), turnWithinSurface(alongY));
    vec3 center = ray.direction, sum = vec3(0.0);
    vec2 offset = ray.spread > SMOOTH_ROUGHNESS ? vec2(0.0) : vec2(0.125, 0.375);  // A rotated grid.
    for (int tap = 0; tap < 4; ++tap) {
        ray.direction = center + turn * offset;
        sum += lookUp(ray);
        offset = vec2(-offset.y, offset.x);
    }
    return sum / 4.0;
#else
    return lookUp(ray);
#endif
}

// What a lookup from a surface is scaled by, to agree with the baked light there. `packedLight` is as packBakedLight
// makes it. A lookup takes part by defining LOOKUP_IS_NORMALISED and `scaleToBakedLight`.
float lookupNormalisation(Ray ray, Surfel surfel, float packedLight) {
#ifdef LOOKUP_IS_NORMALISED
    return packedLight < 0.0 ? scaleToBakedLight(ray, surfel, unpackBakedLight(packedLight)) : 1.0;
#else
    return 1.0;
#endif
}
