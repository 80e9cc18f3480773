// Lights a material with everything but its reflections, which the methods add.

#include "common/radiance.glsl"
#include "surface/material.glsl"

struct Shading {
    vec3 radiance;
    vec3 specular;  // What the radiance over the specular lobe is to be multiplied by.
    float coverage;  // The material's, with the light that glass reflects rather than lets through.
};

#include "common/ggx.glsl"
#include "common/specular_albedo.glsl"

#if LIT
#include "surface/shadows.glsl"

layout(std140, binding = 0) uniform Lights { Light uLights[END_OF_CUBE_LAMPS > 0 ? END_OF_CUBE_LAMPS : 1]; };

uniform vec4 uAmbient[9];

vec3 ambientLight(vec3 n) {
    vec4 sum = uAmbient[0] + uAmbient[1] * n.x + uAmbient[2] * n.y + uAmbient[3] * n.z + uAmbient[4] * (n.x * n.y) +
               uAmbient[5] * (n.y * n.z) + uAmbient[6] * (n.x * n.z) + uAmbient[7] * (3.0 * n.y * n.y - 1.0) +
               uAmbient[8] * (n.x * n.x - n.z * n.z);
    return max(sum.rgb, 0.0);
}

// BRDF x cosine
vec3 reflectance(Material material, vec3 toViewer, vec3 toLight) {
    float alpha = square(material.highlightRoughness);
    vec3 halfway = unit(toViewer + toLight);
    float nDotL = saturate(dot(material.normal, toLight));
    float lobe = ggxDistribution(saturate(dot(material.normal, halfway)), alpha) *
                 ggxVisibility(max(dot(material.normal, toViewer), 1e-3), nDotL, alpha);
    vec3 fresnel = mix(material.f0, vec3(material.f90), schlickWeight(dot(toViewer, halfway)));
    return (material.diffuse / PI + lobe * fresnel) * nDotL;
}

// What reaches a point from a light, were there no shadows.
struct Incidence {
    vec3 toLight;
    float falloff;
    float span;  // The distance; 1 for a directional light.
};

Incidence incidenceAt(vec3 position, Light light, bool directional) {
    vec3 backward = -light.directionAndTexel.xyz;
    if (directional) return Incidence(backward, 1.0, 1.0);
    vec3 offset = light.positionAndRange.xyz - position;
    float distance2 = max(dot(offset, offset), 1e-18);
    float cone = dot(unit(offset), backward) * light.coneAndCube.x + light.coneAndCube.y;
    float falloff = square(saturate(cone)) * saturate(1.0 - square(distance2 * light.positionAndRange.w)) / distance2;
    return Incidence(unit(offset), falloff, sqrt(distance2));
}

// The first light from `i` on that reaches the surface, or `end`.
int nextReaching(int i, int end, bool directional, vec3 position, vec3 normal) {
    while (i < end) {
        Incidence incidence = incidenceAt(position, uLights[i], directional);
        if (incidence.falloff * dot(incidence.toLight, normal) > 0.0) break;
        ++i;
        REPEAT_IF(i < end);
    }
    return i;
}

// All arguments before `material` are constants, so each call compiles to a loop over one kind of light.
vec3 directLight(int first, int end, bool directional, int shadow, Material material, vec3 position, vec3 toViewer) {
    // The search pays among shadowed spots, most of which miss a point. llvmpipe would run a lone one all the same.
    bool skips = shadow == TILE_SHADOW && !directional && end - first > 1;
    vec3 radiance = vec3(0.0);
    int i = skips ? nextReaching(first, end, directional, position, material.normal) : first;
    while (i < end) {
        Light light = uLights[i];
        Incidence incidence = incidenceAt(position, light, directional);
        vec3 lift = material.smoothNormal * (light.directionAndTexel.w * incidence.span);
        float arriving = incidence.falloff * lightVisibility(light, directional, shadow, position, lift);
        radiance += light.intensity.rgb * arriving * reflectance(material, toViewer, incidence.toLight);
        i = skips ? nextReaching(i + 1, end, directional, position, material.normal) : i + 1;
        REPEAT_IF(i < end);
    }
    return radiance;
}

Shading shade(Material material, vec3 position, vec3 toViewer) {
    float nDotV = clamp(dot(material.normal, toViewer), 1e-3, 1.0);
    vec2 albedo = ROUGH != 0 ? specularAlbedo(nDotV, material.roughness)
                             : vec2(1.0 - schlickWeight(nDotV), schlickWeight(nDotV));
    vec3 specular = material.f0 * albedo.x + material.f90 * albedo.y;
    material.diffuse *= DIFFUSE != 0 ? 1.0 - dot(material.coat, albedo) : 0.0;  // It gets the light that the coat lets through.

    vec3 radiance = material.emission;
    vec3 indirect = BAKED_LIGHT != 0 ? material.bakedLight : ambientLight(material.normal);
    if (DIFFUSE != 0) radiance += material.diffuse * material.occlusion * indirect;
    radiance += directLight(0, END_OF_SUNS, true, NO_SHADOW, material, position, toViewer);
    radiance += directLight(END_OF_SUNS, END_OF_LAMPS, false, NO_SHADOW, material, position, toViewer);
    radiance += directLight(END_OF_LAMPS, END_OF_SHADOWED_SUNS, true, TILE_SHADOW, material, position, toViewer);
    radiance += directLight(END_OF_SHADOWED_SUNS, END_OF_TILE_LAMPS, false, TILE_SHADOW, material, position, toViewer);
    radiance += directLight(END_OF_TILE_LAMPS, END_OF_CUBE_LAMPS, false, CUBE_SHADOW, material, position, toViewer);
    float coverage = material.coverage;
    if (BLENDED != 0) coverage = mix(coverage, material.alpha, saturate(dot(material.coat, albedo)));
    return Shading(limitRadiance(radiance) * material.alpha, specular * material.alpha, coverage);
}
#else
Shading shade(Material material, vec3 position, vec3 toViewer) {
    return Shading(limitRadiance(material.emission) * material.alpha, vec3(0.0), material.coverage);
}
#endif

// The normal that reflected rays leave by.
vec3 reflectingNormal(Material material) {
    return OPT_REFLECTIONS_NORMALS_GEOMETRIC != 0 ? material.smoothNormal : material.normal;
}
