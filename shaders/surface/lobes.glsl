// The lobes of a material, as the methods get them.

#include "common/lobe.glsl"
#include "surface/layers.glsl"

struct Lobe {
    vec3 weight;  // What the radiance over it is to be multiplied by.
    Surfel surfel;
    vec2 detail;  // See common/lobe.glsl.
};

vec3 lobeNormal(Material material, vec3 mapped) {
    return OPT_REFLECTIONS_NORMALS_GEOMETRIC != 0 ? material.smoothNormal : mapped;
}

// The normal that the base's reflected rays leave by.
vec3 reflectingNormal(Material material) { return lobeNormal(material, material.normal); }

Lobe baseLobe(Material material, Layers layers, float depth) {
    // Filters and lookups are round, so a stretched lobe gives them a width between its two.
    float roughness = mix(material.roughness, baseRoughness(material), 0.5);
    return Lobe(material.alpha * layers.specular, Surfel(reflectingNormal(material), roughness, depth),
                packStretch(baseFacets(material, material.roughness)));
}

Lobe coatLobe(Material material, Layers layers, float depth) {
    return Lobe(vec3(material.alpha * layers.coat),
                Surfel(lobeNormal(material, material.coatNormal), material.coatRoughness, depth), EVEN_REFLECTION);
}

Lobe refractedLobe(Material material, Layers layers, float depth) {
    // A facet's tilt turns a reflected ray by twice as much, and a refracted one by eta - 1 times, going in and out.
    float width = material.transmits == VOLUME ? min(0.7 * (max(material.eta, 1.0 / material.eta) - 1.0), 1.0) : 1.0;
    return Lobe(refracts(material) ? material.alpha * layers.transmitted : vec3(0.0),
                Surfel(reflectingNormal(material), material.roughness * sqrt(width), depth),
                packRefraction(material.index, material.side > 0.0, material.roughness));
}
