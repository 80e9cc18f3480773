// Draws the direction in which a surface reflects light: by its coat, its specular lobe or its matte layers.

#include "sampling/directions.glsl"
#include "sampling/refraction.glsl"
#include "tracing/transmittance.glsl"

// A surface as seen from one direction.
struct Scatterer {
    Material material;
    Layers layers;
    vec3 toViewer;
    float coatChance;
    float specularChance;  // Of the rays that the coat leaves.
};

struct Scattering {
    vec3 direction;
    vec3 weight;    // BRDF x cosine / density.
    float density;  // Per solid angle. It is 0 for a mirror, which no light sample can match.
};

float reflectedShare(Layers layers) { return layers.coat + maxOf(layers.specular) + maxOf(layers.diffuse + layers.sheen); }

Scatterer scattererOf(Material material, vec3 toViewer) {
    material.normal = facingViewer(material.normal, toViewer);
    material.coatNormal = facingViewer(material.coatNormal, toViewer);
    Layers layers = layersOf(material, toViewer);
    float sum = reflectedShare(layers);
    float specularChance = DIFFUSE != 0 ? maxOf(layers.specular) / max(sum - layers.coat, 1e-9) : 1.0;
    // A coat is faint, but shows the brightest things most sharply, so it gets more than its share of the rays.
    float coatChance = COATED != 0 ? sqrt(layers.coat) / max(sqrt(layers.coat) + sqrt(sum - layers.coat), 1e-9) : 0.0;
    return Scatterer(material, layers, toViewer, coatChance, min(specularChance, 1.0));
}

// What a frosted sheet transmits is a reflection off its far side, as seen by the viewer's mirror image. That loses
// no light between the facets.
Scatterer farSideOf(Scatterer surface) {
    Material material = whitened(surface.material);
    vec3 albedo = lobeAlbedo(saturate(dot(material.normal, surface.toViewer)), material.roughness);
    material.f0 = vec3(1.0);
    material.f90 = material.metallic = 1.0;
    material.anisotropy = 0.0;
    material.normal = -material.normal;
    vec3 share = surface.layers.transmitted;
    Layers layers = Layers(0.0, vec3(0.0), share, vec3(0.0), vec3(0.0), 1.0, vec3(0.0), share / (albedo.x + albedo.y));
    return Scatterer(material, layers, reflect(surface.toViewer, material.normal), 0.0, 1.0);
}

// BRDF x cosine, and the density with which `scatter` draws that direction. Both leave out a mirror's lobe.
vec3 scatteredToward(Scatterer surface, vec3 toLight, out float density) {
    Material material = surface.material;
    vec3 toViewer = surface.toViewer, halfway = unit(toViewer + toLight);
    float nDotL = saturate(dot(material.normal, toLight)), cosine = dot(toLight, halfway);
    Facets base = baseFacets(material, material.roughness);
    float ofBase = isMirror(baseRoughness(material)) ? 0.0 : reflectedDensity(base, toViewer, halfway);
    density = mix(nDotL / PI, ofBase, surface.specularChance);
    vec3 sum = matteReflectance(material, surface.layers, toViewer, toLight, halfway) +
               surface.layers.specularScale * baseFresnel(material, cosine) * ofBase * unmaskedShare(base, toViewer, toLight, nDotL);
#if COATED
    Facets coat = coatFacets(material, material.coatRoughness);
    float ofCoat = isMirror(material.coatRoughness) ? 0.0 : reflectedDensity(coat, toViewer, halfway);
    density = mix(density, ofCoat, surface.coatChance);
    sum += coatFresnel(material, cosine) * ofCoat * unmaskedShare(coat, toViewer, toLight, dot(coat.normal, toLight));
#endif
    return sum;
}

Scattering scatter(Scatterer surface, vec2 random) {
    Material material = surface.material;
    bool byCoat = COATED != 0 && drawLot(surface.coatChance, random.x);
    bool specular = byCoat || drawLot(surface.specularChance, random.x);
    Facets facets = baseFacets(material, material.roughness);
    if (byCoat) facets = coatFacets(material, material.coatRoughness);
    bool mirrors = isMirror(byCoat ? material.coatRoughness : baseRoughness(material));
    vec3 facet = mirrors ? facets.normal : sampleFacet(facets, surface.toViewer, random);
    vec3 direction = unit(specular ? reflect(-surface.toViewer, facet) : frameOf(facets) * sampleCosine(random));
    float density;
    vec3 scattered = scatteredToward(surface, direction, density);
    if (specular && mirrors) {
        float chance = byCoat ? surface.coatChance : (1.0 - surface.coatChance) * surface.specularChance;
        return Scattering(direction, (byCoat ? vec3(surface.layers.coat) : surface.layers.specular) / max(chance, 1e-9), 0.0);
    }
    return Scattering(direction, scattered / max(density, 1e-20), max(density, 1e-20));
}

// Through the boundary of a volume. No light sample follows a ray there, so its density is given as a mirror's.
Scattering transmit(Scatterer surface, vec2 random) {
    Material material = surface.material;
    Refraction ray = Refraction(refracted(surface.toViewer, material.normal, material.eta), 1.0);
    if (!isMirror(material.roughness))
        ray = refractByFacet(material.normal, square(material.roughness), material.eta, surface.toViewer, random);
    return Scattering(ray.direction, ray.weight * surface.layers.transmitted, 0.0);
}
