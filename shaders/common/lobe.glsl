// What a lobe has beyond a Surfel. Where a scene needs them, a texel of packed surfaces has two more floats for it.
// If the first is below 2, as it reads from a texture without them, the lobe is an even reflection.
// In the record of a hit, a negative one is the baked light there, as packBakedLight makes it.

#include "common/facets.glsl"
#include "common/gbuffer.glsl"
#include "common/ray.glsl"

const vec2 EVEN_REFLECTION = vec2(0.0);
const float FIRST_REFRACTION = 2.0, FIRST_STRETCH = 4194304.0;

// Two roughnesses of 11 bits, and the tangent.
vec2 packStretch(Facets facets) {
    if (ANISOTROPIC == 0 || facets.alpha.x == facets.alpha.y) return EVEN_REFLECTION;
    return vec2(FIRST_STRETCH + dot(round(sqrt(facets.alpha) * 2047.0), vec2(2048.0, 1.0)), packDirection(facets.tangent));
}

// The material and the side, and the surface's roughness. The Surfel holds that of a reflection which is as wide as the
// refracted lobe.
vec2 packRefraction(int material, bool enters, float roughness) {
    return vec2(FIRST_REFRACTION + float(2 * material + int(enters)), roughness);
}

bool isRefraction(vec2 detail) { return detail.x >= FIRST_REFRACTION && detail.x < FIRST_STRETCH; }
int refractingMaterial(vec2 detail) { return isRefraction(detail) ? int(detail.x - FIRST_REFRACTION) >> 1 : 0; }
bool isEntry(vec2 detail) { return (int(detail.x) & 1) != 0; }

// A colour from 0 to 1 in one whole number.
float packShare(vec3 share) { return dot(round(sqrt(clamp(share, 0.0, 1.0)) * 255.0), vec3(1.0, 256.0, 65536.0)); }

vec3 unpackShare(float word) {
    vec3 root = vec3((ivec3(word) >> ivec3(0, 8, 16)) & 255) / 255.0;
    return root * root;
}

vec4 packLobe(Surfel surfel, vec2 detail) { return vec4(packSurfel(surfel).xy, detail); }

Facets facetsOf(Surfel surfel, vec2 detail) {
    if (ANISOTROPIC == 0 || detail.x < FIRST_STRETCH) return evenFacets(surfel.normal, square(surfel.roughness));
    int codes = int(detail.x - FIRST_STRETCH);
    vec2 roughness = vec2(codes >> 11, codes & 2047) / 2047.0;
    return Facets(surfel.normal, unpackDirection(detail.y), roughness * roughness);
}

// One ray for a whole reflected lobe.
Ray lookupRay(vec3 origin, Surfel surfel, vec2 detail, vec3 toViewer) {
    return lobeRay(origin, lookupNormal(facetsOf(surfel, detail), toViewer), surfel.roughness, toViewer);
}
