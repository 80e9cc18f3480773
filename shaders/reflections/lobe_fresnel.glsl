// Fresnel's factor varies over a lobe, but the G-buffer holds only its mean. F0 follows from that, given the curve. A
// faint reflector is taken to follow a dielectric's exact curve, and any other Schlick's.

#include "common/facets.glsl"
#include "common/fresnel.glsl"
#include "common/specular_albedo.glsl"

const float BRIGHTEST_DIELECTRIC = 0.2;

// The lobe reflects F0 x albedo.x + albedo.y. `table` is from albedoTable.
vec2 albedoByCurve(vec4 table, bool exact) {
    float grazing = exact ? (table.x + table.y) * grazingWeight(table.z, TYPICAL_IOR) : table.y;
    return vec2(max(table.x + table.y - grazing, 1e-4), grazing);
}

vec4 albedoTableOf(Facets facets, vec3 toViewer) { return albedoTable(facetCosine(facets, toViewer), meanRoughness(facets)); }

vec3 f0OfMean(vec3 mean, vec4 table) {
    vec2 exact = albedoByCurve(table, true);
    vec3 f0 = (mean - exact.y) / exact.x;
    if (maxOf(f0) >= BRIGHTEST_DIELECTRIC) f0 = (mean - table.y) / table.x;
    return clamp(f0, 0.01, 1.0);
}

// What a ray that a visible facet has reflected counts for. It is 1 on average.
vec3 reflectedWeight(Facets facets, vec3 f0, vec4 table, vec3 toViewer, vec3 direction) {
    bool exact = maxOf(f0) < BRIGHTEST_DIELECTRIC;
    vec2 albedo = albedoByCurve(table, exact);
    vec3 fresnel = mix(f0, vec3(1.0), grazingWeight(dot(toViewer, unit(toViewer + direction)), exact ? TYPICAL_IOR : 0.0));
    return unmaskedShare(facets, toViewer, direction, dot(facets.normal, direction)) * fresnel / (f0 * albedo.x + albedo.y);
}
