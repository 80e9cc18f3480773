// The G-buffer's third texture, and every other record of a surface, is a packed Surfel.

#include "common/math.glsl"

const float NO_DEPTH = HUGE;
const float SMOOTH_ROUGHNESS = 0.02;  // As smoothRoughness in core/render/materials.hpp.

struct Surfel {
    vec3 normal;  // World space.
    float roughness;
    float depth;  // From a view, its depth. From a ray, its length.
};

vec2 signOf(vec2 v) { return vec2(v.x >= 0.0 ? 1.0 : -1.0, v.y >= 0.0 ? 1.0 : -1.0); }

// Octahedral, about +Y, so that only downward normals meet a seam.
vec2 packNormal(vec3 normal) {
    vec2 spread = normal.xz / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-9);
    return normal.y >= 0.0 ? spread : (1.0 - abs(spread.yx)) * signOf(spread);
}

vec3 unpackNormal(vec2 spread) {
    float up = 1.0 - abs(spread.x) - abs(spread.y);
    spread -= max(-up, 0.0) * signOf(spread);
    return normalize(vec3(spread.x, up, spread.y));
}

vec4 packSurfel(Surfel surfel) { return vec4(packNormal(surfel.normal), surfel.roughness, surfel.depth); }
Surfel unpackSurfel(vec4 texel) { return Surfel(unpackNormal(texel.xy), texel.z, texel.w); }
