// See core/reflections/probe/probe_set.hpp.

#include "common/filtered_cubes.glsl"

uniform vec4 uProbes[3 * PROBE_COUNT];
uniform float uSceneSize;
uniform samplerCubeArray uProbeColor, uProbeSpecular, uProbeSmoothNormal;  // Bilinear.
uniform samplerCubeArray uProbeNormal, uProbeDistance;                      // Nearest.

struct Probe {
    float index;
    vec3 position;
    vec3 boxMin;
    vec3 boxMax;
};

Probe probeAt(int i) { return Probe(float(i), uProbes[3 * i].xyz, uProbes[3 * i + 1].xyz, uProbes[3 * i + 2].xyz); }

vec4 probeTexel(samplerCubeArray map, Probe probe, vec3 direction) {
    return textureLod(map, vec4(direction, probe.index), 0.0);
}
