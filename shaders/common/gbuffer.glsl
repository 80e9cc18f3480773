// A surface in eight bytes, as the G-buffer and every record of a hit hold it.
//
// The texture has two floats. The first is the depth, with the roughness in its lowest eight bits. The second carries
// the normal in 30 bits, and has an exponent that keeps it a plain number, which no device flushes or rewrites.

#include "common/math.glsl"

const float NO_DEPTH = HUGE;
const float SHORTEST_DEPTH = 1e-30;  // A depth of 0 is stored as about this.
const float DEPTH_PRECISION = 2e-5;  // The most that packing changes a depth by, as a share of it.
const float SMOOTH_ROUGHNESS = 0.0201;  // As smoothRoughness in core/render/material_summary.hpp, and room for rounding.

struct Surfel {
    vec3 normal;  // World space.
    float roughness;
    float depth;  // From a view, its depth. From a ray, its length.
};

vec2 signOf(vec2 v) { return vec2(v.x >= 0.0 ? 1.0 : -1.0, v.y >= 0.0 ? 1.0 : -1.0); }

// The octahedral map is laid about +Y, so that only downward directions meet a seam.
vec2 toOctahedral(vec3 direction) {
    vec2 spread = direction.xz / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-9);
    return direction.y >= 0.0 ? spread : (1.0 - abs(spread.yx)) * signOf(spread);
}

vec3 fromOctahedral(vec2 spread) {
    float up = 1.0 - abs(spread.x) - abs(spread.y);
    spread -= max(-up, 0.0) * signOf(spread);
    return normalize(vec3(spread.x, up, spread.y));
}

// Two signed 15-bit numbers, rotated so that the two fixed bits land on the top of the exponent. The axes are exact.
const float OCTAHEDRAL_STEPS = 16383.0;

float packDirection(vec3 direction) {
    ivec2 steps = ivec2(round(toOctahedral(direction) * OCTAHEDRAL_STEPS)) & 0x7fff;
    return intBitsToFloat((steps.x << 31) | 0x20000000 | ((steps.x >> 1) << 15) | steps.y);
}

vec2 unpackOctahedral(float word) {
    int bits = floatBitsToInt(word);
    return vec2((((bits << 3) >> 17) & ~1) - (bits >> 31), (bits << 17) >> 17) * (1.0 / OCTAHEDRAL_STEPS);
}

vec3 unpackDirection(float word) { return fromOctahedral(unpackOctahedral(word)); }

// Roughness is held in steps of 0.005, so that typed values are exact.
// The offset makes the lowest byte of NO_DEPTH itself stand for a roughness of 1.
const float ROUGHNESS_STEPS = 200.0;
const int ROUGHNESS_OFFSET = 2;

// The depth becomes the nearest float that ends in the roughness's byte, so it can be read without decoding.
float packDepthAndRoughness(float depth, float roughness) {
    int code = int(round(saturate(roughness) * ROUGHNESS_STEPS)) + ROUGHNESS_OFFSET;
    int bits = floatBitsToInt(max(depth, SHORTEST_DEPTH));
    return intBitsToFloat(bits + (((code - bits) << 24) >> 24));
}

float unpackRoughness(float depth) { return float((floatBitsToInt(depth) - ROUGHNESS_OFFSET) & 0xff) * (1.0 / ROUGHNESS_STEPS); }

vec4 packSurfel(Surfel surfel) {
    return vec4(packDepthAndRoughness(surfel.depth, surfel.roughness), packDirection(surfel.normal), 0.0, 0.0);
}

Surfel unpackSurfel(vec4 texel) { return Surfel(unpackDirection(texel.y), unpackRoughness(texel.x), texel.x); }

// The alpha of an opaque layer's specular weight holds the luminance of the baked light, as minus its fourth root. Any
// other alpha means that it is not known, and unpacks as 0. None is baked for a surface without a diffuse colour.
float packBakedLight(vec3 light, vec3 diffuse) { return maxOf(diffuse) > 0.0 ? -sqrt(sqrt(max(luminance(light), 1e-16))) : 0.0; }
float unpackBakedLight(float alpha) { return square(square(min(alpha, 0.0))); }

Surfel surfelAt(sampler2D surfaces, vec2 uv) { return unpackSurfel(fetch(surfaces, uv)); }
float surfaceDepthAt(sampler2D surfaces, vec2 uv) { return fetch(surfaces, uv).x; }

// Whether a depth lies behind a layer by more than packing could account for.
bool liesBehind(sampler2D surfaces, vec2 uv, float depth) { return depth > (1.0 + 2.0 * DEPTH_PRECISION) * surfaceDepthAt(surfaces, uv); }
