// Looks a ray up in the two main probes that have the best claim to its origin.

#include "common/filtered_cubes.glsl"
#include "common/gbuffer.glsl"
#include "common/ray.glsl"
#include "reflections/probe/probes.glsl"

// Box projection (Lagarde and Zanuttini 2012): the probe is asked for the point where the ray leaves its box.
vec3 probeRadiance(Probe probe, Ray ray) {
    vec3 direction = ray.direction;
#if !OPT_PROBE_PARALLAX_NONE
    vec3 origin = clamp(toBoxAxes(probe, ray.origin - probe.position), probe.boxMin, probe.boxMax);
    float exit = distanceToExit(probe, origin, toBoxAxes(probe, direction));
    direction = turned(origin, probe.turn) + exit * direction;
    // A wall that is nearer to the surface than to the probe is reflected more sharply (Lagarde and de Rousiers 2014).
    ray.spread *= mix(sqrt(min(exit / max(length(direction), 1e-18), 1.0)), 1.0, ray.spread);
#endif
    return filteredRadiance(probe.index, direction, ray.spread);
}

// It falls off steeply outside the box, so that no probe shows through a wall, and gently toward the box's
// sides, so that overlapping probes blend without a seam.
float claim(Probe probe, vec3 position) {
    vec3 offset = toBoxAxes(probe, position - probe.position);
    vec3 inside = min(offset - probe.boxMin, probe.boxMax - offset) / uSceneSize;
    float outside = 1.0 / (1.0 + 400.0 * length(min(inside, 0.0)));
    float squaredDistance = dot(offset, offset) / square(uSceneSize);
    return square(square(outside) * (0.02 + saturate(10.0 * minOf(inside.xz))) / (squaredDistance + 1e-3));
}

vec3 lookUp(Ray ray) {
#if MAIN_PROBES == 1
    return probeRadiance(probeAt(0), ray);
#else
    Probe first = probeAt(0), second = first;
    vec3 claims = vec3(0.0);  // The three largest, in order.
    for (int i = 0; i < MAIN_PROBES; ++i) {
        Probe probe = probeAt(i);
        float own = claim(probe, ray.origin);
        second = own > claims.x ? first : own > claims.y ? probe : second;
        first = own > claims.x ? probe : first;
        claims = max(claims, min(vec3(own), vec3(HUGE, claims.xy)));
    }
    // Subtracting the third claim fades the second probe to zero just where another takes its place, so no seam shows.
    vec2 weights = claims.xy - claims.z;
    return mix(probeRadiance(first, ray), probeRadiance(second, ray), weights.y / max(weights.x + weights.y, 1e-30));
#endif
}

#if PROBES_NORMALISED
#define LOOKUP_IS_NORMALISED

// A probe does not know that a surface lies in shade, but the baked light does, so the probe is made to agree with it
// on the light over the whole hemisphere (Lazarov 2013). That says little about the one direction that a mirror shows.
float scaleToBakedLight(Ray ray, Surfel surfel, float light) {
    const float MOST_GAIN = 1.5;
    float ratio = min(light / max(luminance(lookUp(Ray(ray.origin, 1.0, surfel.normal))), 1e-20), MOST_GAIN);
    return mix(1.0, ratio, smoothstep(0.0, 0.3, surfel.roughness));
}
#endif
