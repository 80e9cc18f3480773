// Adds each ray's answer to its pixel and, with CONTINUES_PATH, casts the next ray from the surface that it hit.
// With ENDS_PATH, that ray is looked up at once instead, by the `lookUp` that comes before this file.

#define OUTPUT_COUNT (RAY_DETAILS != 0 ? 6 : 4 + AIMS_AT_LIGHTS)

#include "common/pixel_lookup.glsl"
#include "common/pixel_pass.glsl"
#include "common/radiance.glsl"
#include "reflections/cast.glsl"

// A path that brings less than this share of what it finds to the picture is ended by a lookup.
const float FAINTEST_TRACED = 0.004;

uniform sampler2D uAnswer, uHitSpecular, uHitSurface, uFirstSpecular;
uniform float uRayShare;

const int SUM = 0, PIXELS_PER_RADIAN = 1, NEXT_RAY = 2, NEXT_THROUGHPUT = 3, NEXT_LOBE = 4, NEXT_DETAIL = 5;  // The outputs.

// How far the reflection moves on screen as its ray turns.
float pixelsPerRadian(float rayLength) {
    float depth = surfaceDepthAt(uRaySurface, pixelUv);
    // A lookup tells no hit distance. If its ray was random it still needs denoising, so a typical one is assumed.
    if (rayLength < 2.0 * SHORTEST_DEPTH) rayLength = RAYS_SAMPLED != 0 ? 2.0 * depth : 0.0;
    return rayLength / pixelWidthAt(depth + rayLength);
}

bool shadePixel() {
    vec3 throughput = fetch(uThroughput, pixelUv).rgb;
    // A refracted ray may already carry the colour of the glass that it has crossed, which a filter must not cancel.
    float weight = FIRST_BOUNCE == 0 ? 0.0 : REFRACTED != 0 ? 1.0 : dot(throughput, vec3(1.0 / 3.0));
    vec3 hitSpecular = fetch(uHitSpecular, pixelUv).rgb;
    vec4 hitLobe = FIRST_BOUNCE + ABSORBS != 0 || maxOf(hitSpecular) > 0.0 ? fetch(uHitSurface, pixelUv) : vec4(0.0);
    Surfel hit = unpackSurfel(hitLobe);
    throughput *= unabsorbedAlong(pixelUv, hit.depth);
    vec4 sum = uRayShare * vec4(throughput * fetch(uAnswer, pixelUv).rgb, weight);
    outputs[PIXELS_PER_RADIAN] = vec4(uRayShare * pixelsPerRadian(hit.depth));

#if CONTINUES_PATH || ENDS_PATH
    Ray ray = rayAt(pixelUv);
    throughput *= hitSpecular;
    bool worthTracing = CONTINUES_PATH != 0 && maxOf(throughput * fetch(uFirstSpecular, pixelUv).rgb) > FAINTEST_TRACED;
    Cast next = castRay(ray.origin + hit.depth * ray.direction, hit, hitLobe.zw, hitSpecular, -ray.direction, worthTracing, 1.0);
    next.ray.spread = max(next.ray.spread, ray.spread);
#endif
#if ENDS_PATH
    if (maxOf(throughput) > 0.0) sum.rgb += uRayShare * throughput * lookUp(next.ray) * lookupNormalisation(next.ray, hit, hitLobe.z);
#elif CONTINUES_PATH
    outputs[NEXT_RAY] = packRay(next.ray);
    outputs[NEXT_THROUGHPUT] =
        packThroughput(throughput * next.weight, next.ray.spread, maxOf(throughput) > 0.0 ? next.state : NO_RAY);
#if AIMS_AT_LIGHTS || RAY_DETAILS
    outputs[NEXT_LOBE] = next.lobe;
#endif
#if RAY_DETAILS
    outputs[NEXT_DETAIL] = rayDetailFrom(hitLobe.zw, mediumAt(pixelUv));
#endif
#endif
    outputs[SUM] = vec4(limitRadiance(sum.rgb), sum.a);  // A weight over 1 could make a glint infinite.
    return true;
}
