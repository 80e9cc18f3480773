// How a material's layers share the light. From the top down they are the coat, the sheen, the specular lobe, and the
// diffuse colour or what is transmitted. Each gets what those above it do not reflect toward the viewer.

#include "common/facets.glsl"
#include "common/fresnel.glsl"
#include "common/specular_albedo.glsl"
#include "surface/material.glsl"
#include "surface/sheen.glsl"
#include "surface/thin_film.glsl"

const float COAT_F0 = 0.04;
const float MIRROR_ROUGHNESS = 0.02;  // As smoothRoughness in core/render/material_summary.hpp.

// The shares of the light that reach a viewer. Under an even sky, they add up to 1 at most.
struct Layers {
    float coat;
    vec3 sheen;
    vec3 specular;
    vec3 diffuse;
    vec3 transmitted;
    float underCoat;
    vec3 sheenScale, specularScale;  // What those two BRDFs are multiplied by.
};

Facets baseFacets(Material material, float roughness) {
    float alpha = square(roughness);
    return Facets(material.normal, material.tangent, vec2(mix(alpha, 1.0, square(material.anisotropy)), alpha));
}

Facets coatFacets(Material material, float roughness) { return evenFacets(material.coatNormal, square(roughness)); }

float baseRoughness(Material material) {
    return ANISOTROPIC != 0 ? meanRoughness(baseFacets(material, material.roughness)) : material.roughness;
}

bool isMirror(float roughness) { return ROUGH == 0 || roughness <= MIRROR_ROUGHNESS; }

// As albedoTable. A mirror's needs no table.
vec3 lobeAlbedo(float nDotV, float roughness) {
    return isMirror(roughness) ? vec3(1.0 - schlickWeight(nDotV), schlickWeight(nDotV), nDotV)
                               : albedoTable(nDotV, roughness).xyz;
}

// The reflectance of the whole base, and in w that of its dielectric alone. `schlick` is Schlick's weight at the cosine,
// or its mean over a lobe.
vec4 baseFresnel(Material material, float cosine, float schlick) {
    float grazing = material.eta > 0.0 ? grazingWeight(cosine, material.eta) : schlick;
    float rise = material.dielectric.y - material.dielectric.x;
    vec4 fresnel = vec4(mix(material.f0, vec3(material.f90), schlick) + (1.0 - material.metallic) * rise * (grazing - schlick),
                        material.dielectric.x + rise * grazing);
#if IRIDESCENT
    vec3 film = thinFilmFresnel(cosine, material.f0, material.filmIor, material.filmThickness);
    fresnel = mix(fresnel, vec4(film, maxOf(film)), fresnel.w < 1.0 ? material.film : 0.0);
#endif
    return max(fresnel, 0.0);
}

vec3 baseFresnel(Material material, float cosine) { return baseFresnel(material, cosine, schlickWeight(cosine)).rgb; }

float coatFresnel(Material material, float cosine) { return material.coat * mix(COAT_F0, 1.0, schlickWeight(cosine)); }

Layers layersOf(Material material, vec3 toViewer) {
    Layers layers;
    float nDotV = clamp(dot(material.normal, toViewer), 1e-3, 1.0);
    layers.coat = 0.0;
#if COATED
    vec3 ofCoat = lobeAlbedo(clamp(dot(material.coatNormal, toViewer), 1e-3, 1.0), material.coatRoughness);
    layers.coat = material.coat * (COAT_F0 * ofCoat.x + ofCoat.y);
#endif
    layers.underCoat = 1.0 - layers.coat;

    float ofSheen = SHEEN != 0 ? albedoTable(nDotV, material.sheenRoughness).w : 0.0;
    layers.sheenScale = layers.underCoat * material.sheen / max(ofSheen, 1.0);  // The model gains light at the rim.
    layers.sheen = layers.sheenScale * ofSheen;
    float underSheen = layers.underCoat - maxOf(layers.sheen);

    vec3 albedo = lobeAlbedo(nDotV, baseRoughness(material));
    float unmasked = albedo.x + albedo.y;
    vec4 fresnel = baseFresnel(material, albedo.z, albedo.y / unmasked);
    // Light that one facet sends into another comes out in a lobe of much the same shape (Turquin 2019).
    vec4 gain = vec4(1.0);
    if (OPT_MULTIPLE_SCATTERING != 0) gain += vec4(material.f0, material.dielectric.x) * (1.0 / unmasked - 1.0);
    vec4 reflected = fresnel * gain * unmasked;
    layers.specularScale = underSheen * gain.rgb;
    layers.specular = underSheen * reflected.rgb;
    layers.diffuse = DIFFUSE != 0 ? underSheen * saturate(1.0 - reflected.w) * material.diffuse : vec3(0.0);
    layers.transmitted = underSheen * saturate(1.0 - fresnel.w) * material.transmitted;
    return layers;
}

// BRDF x cosine of a GGX lobe, without Fresnel's factor.
float lobeReflectance(Facets facets, vec3 toViewer, vec3 toLight, vec3 halfway) {
    return reflectedDensity(facets, toViewer, halfway) * unmaskedShare(facets, toViewer, toLight, dot(facets.normal, toLight));
}

// BRDF x cosine of the layers that scatter light all around.
vec3 matteReflectance(Material material, Layers layers, vec3 toViewer, vec3 toLight, vec3 halfway) {
    float nDotL = saturate(dot(material.normal, toLight));
    vec3 sum = layers.diffuse * (nDotL / PI);
#if SHEEN
    float nDotV = clamp(dot(material.normal, toViewer), 1e-3, 1.0);
    sum += layers.sheenScale * sheenReflectance(nDotV, nDotL, dot(material.normal, halfway), material.sheenRoughness);
#endif
    return sum;
}

// BRDF x cosine for a punctual light. That would make an infinitely bright, infinitely small highlight on a perfect
// mirror, so no lobe is taken to be smoother than `highlightRoughness`.
vec3 reflectance(Material material, Layers layers, vec3 toViewer, vec3 toLight) {
    vec3 halfway = unit(toViewer + toLight);
    float cosine = dot(toViewer, halfway);
    Facets base = baseFacets(material, max(material.roughness, material.highlightRoughness));
    vec3 sum = matteReflectance(material, layers, toViewer, toLight, halfway) +
               layers.specularScale * baseFresnel(material, cosine) * lobeReflectance(base, toViewer, toLight, halfway);
#if COATED
    Facets coat = coatFacets(material, max(material.coatRoughness, material.highlightRoughness));
    sum += coatFresnel(material, cosine) * lobeReflectance(coat, toViewer, toLight, halfway);
#endif
#if FROSTED
    vec3 mirrored = reflect(toLight, material.normal);
    Facets sheet = evenFacets(material.normal, base.alpha.y);
    if (material.transmits == FROSTED_SHEET)
        sum += layers.transmitted * lobeReflectance(sheet, toViewer, mirrored, unit(toViewer + mirrored));
#endif
    return sum;
}

bool refracts(Material material) { return (FROSTED != 0 || VOLUMES != 0) && material.transmits != CLEAR_SHEET; }

// The share of light that gets through a surface and its holes, if nothing is taken to bend it. A ray then leaves a
// volume at the angle at which it came in, so both sides reflect alike.
vec3 transmittanceOf(Material material, vec3 direction) {
    if (BLENDED == 0) return vec3(1.0 - material.alpha);
    if (VOLUMES != 0 && material.eta > 0.0) material.eta = max(material.eta, 1.0 / material.eta);
    vec3 toViewer = dot(direction, material.normal) > 0.0 ? direction : -direction;
    return 1.0 - material.alpha + material.alpha * layersOf(material, toViewer).transmitted;
}

// The share that really goes straight on.
vec3 unbentShareOf(Material material, vec3 direction) {
    return refracts(material) ? vec3(1.0 - material.alpha) : transmittanceOf(material, direction);
}

// What a shadow ray has lost is kept as an optical depth, so that its crossings may come in any order. Those of a
// volume stand for its inside: the distance to the exit counts, less the distance to the entry.
vec3 opticalDepthOf(vec3 transmittance) { return -log(max(transmittance, 1e-30)); }
vec3 shareAfter(vec3 opticalDepth) { return exp(-max(opticalDepth, 0.0)); }
