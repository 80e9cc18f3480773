// Adds each ray's answer to its pixel and, with CASTS_ON, casts the next ray from the surface that it hit.
// With CLOSES, that ray is looked up at once instead, by the `lookUp` that comes before this file.

#include "common/radiance.glsl"
#include "reflections/cast.glsl"

// A path that brings less than this share of what it finds to the picture is closed by a lookup.
const float FAINTEST_TRACED = 0.004;

uniform sampler2D uThroughput, uAnswer, uHitSpecular, uHitSurface, uFirstSpecular;
uniform float uRayShare;

in vec2 vUv;

layout(location = 0) out vec4 oSum;
layout(location = 1) out vec4 oReach;
layout(location = 2) out vec4 oOrigin;
layout(location = 3) out vec4 oDirection;
layout(location = 4) out vec4 oThroughput;

// Pixels that the reflection moves by for each radian that its ray turns.
float reachOf(float rayLength) {
    float depth = fetch(uRaySurface, vUv).w;
    // A lookup has no length. It needs denoising if its ray was random, and no blur if not.
    if (rayLength == 0.0) rayLength = RAYS_SAMPLED != 0 ? 2.0 * depth : 0.0;
    return rayLength / pixelWidthAt(depth + rayLength);
}

void main() {
    vec3 throughput = fetch(uThroughput, vUv).rgb;
    oSum = uRayShare * vec4(throughput * fetch(uAnswer, vUv).rgb, FIRST_BOUNCE != 0 ? throughput.r : 0.0);
    vec3 hitSpecular = fetch(uHitSpecular, vUv).rgb;
    Surfel hit = unpackSurfel(FIRST_BOUNCE != 0 || maxOf(hitSpecular) > 0.0 ? fetch(uHitSurface, vUv) : vec4(0.0));
    oReach = vec4(uRayShare * reachOf(hit.depth));

#if CASTS_ON || CLOSES
    Ray ray = rayAt(vUv);
    throughput *= hitSpecular;
    bool worthTracing = CASTS_ON != 0 && maxOf(throughput * fetch(uFirstSpecular, vUv).rgb) > FAINTEST_TRACED;
    Cast next = castRay(ray.origin + hit.depth * ray.direction, hit, -ray.direction, worthTracing, 1.0);
    next.ray.spread = max(next.ray.spread, ray.spread);
#endif
#if CLOSES
    if (maxOf(throughput) > 0.0) oSum.rgb += uRayShare * throughput * lookUp(next.ray);
#elif CASTS_ON
    oOrigin = vec4(next.ray.origin, next.ray.spread);
    oDirection = vec4(next.ray.direction, next.ray.roughness);
    oThroughput = vec4(throughput * next.weight, maxOf(throughput) > 0.0 ? next.state : 0.0);
#endif
    oSum.rgb = limitRadiance(oSum.rgb);  // A weight over 1 could make a glint infinite.
}
