// See core/reflections/probe/probe_set.hpp.

#include "common/math.glsl"

uniform vec4 uProbes[3 * PROBE_COUNT];
uniform float uSceneSize;

// Its box lies relative to it, in axes that are turned about +Y.
struct Probe {
    float index;
    vec3 position;
    vec3 boxMin;
    vec3 boxMax;
    vec2 turn;  // The cosine and the sine.
};

Probe probeAt(int i) {
    vec4 least = uProbes[3 * i + 1], most = uProbes[3 * i + 2];
    return Probe(float(i), uProbes[3 * i].xyz, least.xyz, most.xyz, vec2(least.w, most.w));
}

vec3 turned(vec3 v, vec2 turn) {
    return PROBES_TURN != 0 ? vec3(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x) : v;
}

vec3 toBoxAxes(Probe probe, vec3 v) { return turned(v, vec2(probe.turn.x, -probe.turn.y)); }

// How far a ray runs before it leaves the box. It is given in the box's own space.
float distanceToExit(Probe probe, vec3 origin, vec3 direction) {
    vec3 perUnit = reciprocal(direction);
    return minOf(max((probe.boxMin - origin) * perUnit, (probe.boxMax - origin) * perUnit));
}
