// The ray that a pixel wants answered; see core/reflections/ray_batch.hpp.

#include "common/lobe.glsl"
#include "common/view.glsl"

// A ray's state, kept as a depth so that the depth test can skip pixels. 0 is no ray, and 0.5 an answered one.
const float NO_RAY = 0.0, WANTS_LOOKUP = 0.75, WANTS_TRACE = 1.0;

uniform sampler2D uRaySurface;  // Where the pixel's path began.
uniform sampler2D uRays;
uniform sampler2D uThroughput;
uniform sampler2D uRayDetails;  // See reflections/medium.glsl.
uniform uint uSeed;

// A packed direction is good to 0.0001 radians, which would move a distant hit. The lowest three bits of the origin's
// x and z therefore refine it, as signed eighths of a step.
vec4 packRay(Ray ray) {
    vec2 steps = toOctahedral(ray.direction) * OCTAHEDRAL_STEPS;
    ivec2 eighths = min(ivec2(round(8.0 * (steps - round(steps)))), 3);
    ray.origin.xz = intBitsToFloat((floatBitsToInt(ray.origin.xz) & ~7) | (eighths & 7));
    return vec4(ray.origin, packDirection(ray.direction));
}

vec3 unpackRayDirection(vec4 stored) {
    vec2 eighths = vec2((floatBitsToInt(stored.xz) << 29) >> 29);
    return fromOctahedral(unpackOctahedral(stored.w) + eighths * (0.125 / OCTAHEDRAL_STEPS));
}

// Alpha is the ray's spread, plus 2 if it wants a lookup or 4 if it wants a trace.
vec4 packThroughput(vec3 throughput, float spread, float state) {
    return vec4(throughput, spread + (state == WANTS_TRACE ? 4.0 : state == WANTS_LOOKUP ? 2.0 : 0.0));
}

float unpackState(vec4 throughput) { return throughput.a >= 4.0 ? WANTS_TRACE : throughput.a >= 2.0 ? WANTS_LOOKUP : NO_RAY; }
float unpackSpread(vec4 throughput) { return mod(throughput.a, 2.0); }

#ifdef RAYS_STORED
Ray rayAt(vec2 uv) {
#if RAYS_STORED
    vec4 stored = fetch(uRays, uv);
    return Ray(stored.xyz, unpackSpread(fetch(uThroughput, uv)), unpackRayDirection(stored));
#else
    vec4 lobe = fetch(uRaySurface, uv);
    vec3 position = positionAt(uv, lobe.x);
    return lookupRay(position, unpackSurfel(lobe), lobe.zw, towardViewer(position));
#endif
}
#endif

// How far along a ray the plane through `point` lies. Negative or huge if the ray does not face it.
float distanceToPlane(Ray ray, vec3 point, vec3 normal) {
    return dot(point - ray.origin, normal) / min(dot(ray.direction, normal), -1e-6);
}
