// Turns points of the unit square into directions.

#include "common/gbuffer.glsl"

// The octahedral map, from 0 to 1.
vec3 directionOnMap(vec2 place) { return fromOctahedral(2.0 * place - 1.0); }
vec2 placeOnMap(vec3 direction) { return 0.5 * toOctahedral(direction) + 0.5; }

float solidAnglePerMapArea(vec3 direction) {
    float stretch = abs(direction.x) + abs(direction.y) + abs(direction.z);
    return 4.0 * stretch * stretch * stretch;
}

vec3 directionAtHeight(float z, float turns) {
    return vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(2.0 * PI * turns), sin(2.0 * PI * turns)), z);
}

// About +Z, with a density of z / pi.
vec3 sampleCosine(vec2 random) { return directionAtHeight(sqrt(1.0 - random.y), random.x); }

vec3 sampleSphere(vec2 random) { return directionAtHeight(1.0 - 2.0 * random.y, random.x); }

// The share of a sample that counts, when another technique could have drawn it too (Veach and Guibas 1995).
float powerHeuristic(float density, float otherDensity) {
    return 1.0 / (1.0 + square(min(otherDensity / max(density, 1e-20), 1e9)));
}

// Decides by a random number, which it then stretches over the unit interval, so that it can be used again.
bool drawLot(float chance, inout float random) {
    bool won = random < chance;
    random = min((won ? random : random - chance) / max(won ? chance : 1.0 - chance, 1e-20), 0.9999999);
    return won;
}
