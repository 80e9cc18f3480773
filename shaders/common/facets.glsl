// A GGX lobe in world space. With ANISOTROPIC it may be rougher along its tangent than across it.

#include "common/ggx.glsl"

#ifndef ANISOTROPIC
#define ANISOTROPIC 0
#endif

struct Facets {
    vec3 normal;
    vec3 tangent;  // Read only with ANISOTROPIC.
    vec2 alpha;    // Along the tangent, and across it.
};

Facets evenFacets(vec3 normal, float alpha) { return Facets(normal, frameAround(normal)[0], vec2(alpha)); }

// The tangent need not be perpendicular to the normal.
mat3 frameOf(Facets facets) {
    if (ANISOTROPIC == 0) return frameAround(facets.normal);
    vec3 bitangent = unit(cross(facets.normal, facets.tangent));
    return mat3(cross(bitangent, facets.normal), bitangent, facets.normal);
}

// The roughness of the even lobe that reflects about as much.
float meanRoughness(Facets facets) { return sqrt(0.5 * (facets.alpha.x + facets.alpha.y)); }

float facetCosine(Facets facets, vec3 toViewer) { return clamp(dot(facets.normal, toViewer), 1e-3, 1.0); }

float facetRoot(Facets facets, vec3 direction, float cosine) {
    if (ANISOTROPIC == 0) return smithRoot(cosine, facets.alpha.x);
    return length(vec3((direction * frameOf(facets)).xy * facets.alpha, cosine));
}

// The density, per solid angle, of the ray that a visible facet reflects.
float reflectedDensity(Facets facets, vec3 toViewer, vec3 halfway) {
    float nDotV = facetCosine(facets, toViewer);
    if (ANISOTROPIC == 0) return visibleNormalDensity(facets.normal, halfway, nDotV, facets.alpha.x);
    vec2 alpha = max(facets.alpha, 1e-4);
    vec3 stretched = halfway * frameOf(facets) / vec3(alpha, 1.0);
    float distribution = 1.0 / (PI * alpha.x * alpha.y * square(max(dot(stretched, stretched), 0.5)));
    return 0.5 * distribution / (nDotV + facetRoot(facets, toViewer, nDotV));
}

// The share of such rays that no other facet stops: G2 / G1. `cosine` is that of the ray, on the side that it goes to.
float unmaskedShare(Facets facets, vec3 toViewer, vec3 direction, float cosine) {
    float nDotV = facetCosine(facets, toViewer), nDotL = max(cosine, 0.0);
    float viewRoot = facetRoot(facets, toViewer, nDotV);
    return nDotL * (nDotV + viewRoot) / max(nDotL * viewRoot + nDotV * facetRoot(facets, direction, nDotL), 1e-9);
}

// A facet's normal, in proportion to how much of it the viewer sees.
vec3 sampleFacet(Facets facets, vec3 toViewer, vec2 random) {
    mat3 frame = frameOf(facets);
    return frame * sampleVisibleNormal(toViewer * frame, facets.alpha, random);
}

// Normal maps and interpolation can turn a normal away from the viewer, which no reflection survives.
vec3 facingViewer(vec3 normal, vec3 toViewer) {
    return unit(normal + toViewer * max(1e-3 - dot(normal, toViewer), 0.0));
}

// A prefiltered lookup is round. Bending its normal toward the viewer, along the tangent, stretches the picture
// instead (McAuley 2015, with the amount that KHR_materials_anisotropy suggests).
vec3 lookupNormal(Facets facets, vec3 toViewer) {
    if (ANISOTROPIC == 0) return facets.normal;
    float strength = sqrt(max(facets.alpha.x - facets.alpha.y, 0.0) / max(1.0 - facets.alpha.y, 1e-4));
    vec3 across = frameOf(facets)[1];
    vec3 bent = unit(toViewer - across * dot(toViewer, across));
    return unit(mix(bent, facets.normal, square(square(1.0 - strength * (1.0 - sqrt(facets.alpha.y))))));
}
