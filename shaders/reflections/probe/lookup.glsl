// Looks a ray up in the two probes that have the best claim to its origin.

#include "common/ray.glsl"
#include "reflections/probe/probes.glsl"

// Box projection (Lagarde and Zanuttini 2012): the probe is asked for the point where the ray leaves its box.
vec3 probeRadiance(Probe probe, Ray ray) {
    vec3 direction = ray.direction;
#if !OPT_PROBE_PARALLAX_NONE
    vec3 origin = clamp(ray.origin, probe.boxMin, probe.boxMax);
    vec3 perUnit = reciprocal(direction);
    float exit = minOf(max((probe.boxMin - origin) * perUnit, (probe.boxMax - origin) * perUnit));
    direction = origin + exit * direction - probe.position;
    // A wall that is nearer to the surface than to the probe is reflected more sharply (Lagarde and de Rousiers 2014).
    ray.spread *= mix(sqrt(min(exit / max(length(direction), 1e-18), 1.0)), 1.0, ray.spread);
#endif
    return filteredRadiance(probe.index, direction, ray.spread);
}

// It falls off steeply outside the box, so that no probe shows through a wall, and gently toward the box's
// sides, so that overlapping probes blend without a seam.
float claim(Probe probe, vec3 position) {
    vec3 inside = min(position - probe.boxMin, probe.boxMax - position) / uSceneSize;
    float outside = 1.0 / (1.0 + 400.0 * length(min(inside, 0.0)));
    vec3 apart = (position - probe.position) / uSceneSize;
    return square(square(outside)) * (0.02 + saturate(10.0 * minOf(inside.xz))) / square(dot(apart, apart) + 1e-3);
}

vec3 lookUp(Ray ray) {
#if PROBE_COUNT == 1
    return probeRadiance(probeAt(0), ray);
#else
    Probe first = probeAt(0), second = first;
    vec3 claims = vec3(0.0);  // The three largest, in order.
    for (int i = 0; i < PROBE_COUNT; ++i) {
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
