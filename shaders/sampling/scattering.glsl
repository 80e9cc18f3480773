// Draws the direction in which a surface reflects light: by its diffuse or its specular lobe.

#include "sampling/directions.glsl"
#include "tracing/transmittance.glsl"

// A surface as seen from one direction.
struct Scatterer {
    Material material;  // Its diffuse colour is what the specular lobe leaves over.
    vec3 toViewer;
    float nDotV;
    float specularChance;
};

struct Scattering {
    vec3 direction;
    vec3 weight;    // BRDF x cosine / density.
    float density;  // Per solid angle. It is 0 for a mirror, which no light sample can match.
};

Scatterer scattererOf(Material material, vec3 toViewer) {
    // Normal maps and interpolation can turn a normal away from the viewer, which no reflection survives.
    material.normal = unit(material.normal + toViewer * max(1e-3 - dot(material.normal, toViewer), 0.0));
    float nDotV = clamp(dot(material.normal, toViewer), 1e-3, 1.0);
    vec3 specular = specularShare(material, nDotV);
    material.diffuse *= DIFFUSE != 0 ? saturate(1.0 - dot(material.coat, lobeAlbedo(material, nDotV))) : 0.0;
    float chance = maxOf(specular) / max(maxOf(specular) + maxOf(material.diffuse), 1e-9);
    return Scatterer(material, toViewer, nDotV, DIFFUSE != 0 ? chance : 1.0);
}

vec3 fresnelOf(Material material, float cosine) { return mix(material.f0, vec3(material.f90), schlickWeight(cosine)); }

// BRDF x cosine, and the density with which `scatter` draws that direction. Both leave out a mirror's lobe.
vec3 scatteredToward(Scatterer surface, vec3 toLight, out float density) {
    Material material = surface.material;
    float nDotL = saturate(dot(material.normal, toLight));
    float alpha = square(material.roughness);
    vec3 halfway = unit(surface.toViewer + toLight);
    float ofLobe = isMirror(material) ? 0.0 : visibleNormalDensity(material.normal, halfway, surface.nDotV, alpha);
    density = mix(nDotL / PI, ofLobe, surface.specularChance);
    return material.diffuse * (nDotL / PI) +
           ofLobe * visibleNormalWeight(surface.nDotV, nDotL, alpha) * fresnelOf(material, dot(toLight, halfway));
}

Scattering scatter(Scatterer surface, vec2 random) {
    Material material = surface.material;
    bool specular = drawLot(surface.specularChance, random.x);
    mat3 frame = frameAround(material.normal);
    vec3 view = surface.toViewer * frame;
    float alpha = square(material.roughness);
    vec3 facet = isMirror(material) ? vec3(0.0, 0.0, 1.0) : sampleVisibleNormal(view, alpha, random);
    vec3 direction = unit(frame * (specular ? reflect(-view, facet) : sampleCosine(random)));
    float density;
    vec3 scattered = scatteredToward(surface, direction, density);
    if (specular && isMirror(material))
        return Scattering(direction, fresnelOf(material, surface.nDotV) / max(surface.specularChance, 1e-9), 0.0);
    return Scattering(direction, scattered / max(density, 1e-20), max(density, 1e-20));
}
