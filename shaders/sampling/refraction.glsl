// Draws the direction in which a surface transmits light. `normal` faces the viewer.

#include "common/facets.glsl"
#include "common/fresnel.glsl"
#include "common/specular_albedo.glsl"

struct Refraction {
    vec3 direction;
    float weight;  // Relative to the share that the surface transmits on average.
};

// Snell's law. Past the critical angle the ray is reflected.
vec3 refracted(vec3 toViewer, vec3 normal, float eta) {
    vec3 direction = refract(-toViewer, normal, 1.0 / eta);
    return direction != vec3(0.0) ? unit(direction) : reflect(-toViewer, normal);
}

// Through the rough boundary of a volume (Walter et al. 2007).
Refraction refractByFacet(vec3 normal, float alpha, float eta, vec3 toViewer, vec2 random) {
    Facets facets = evenFacets(normal, alpha);
    vec3 facet = sampleFacet(facets, toViewer, random);
    vec3 direction = refracted(toViewer, facet, eta);
    float mean = 1.0 - dielectricFresnel(albedoTable(facetCosine(facets, toViewer), sqrt(alpha)).z, eta);
    float passed = (1.0 - dielectricFresnel(dot(toViewer, facet), eta)) / max(mean, 0.02);
    return Refraction(direction, passed * unmaskedShare(facets, toViewer, direction, -dot(direction, normal)));
}

// A ray is inside one absorbing material at most, and -1 is none. A clear volume leaves that as it is, so that ice
// may float in a drink, and the drink may overlap its glass.
int mediumBeyond(int medium, int material, bool enters, vec3 absorption) {
    return maxOf(absorption) == 0.0 ? medium : enters ? material : -1;
}

// Beer's law.
vec3 unabsorbed(vec3 absorption, float span) { return exp(-absorption * min(span, 1e15)); }
