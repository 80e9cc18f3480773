// Casts a reflected or a refracted ray from a surface.

#include "common/pixel_pass.glsl"
#include "common/random.glsl"
#include "reflections/lobe_fresnel.glsl"
#include "reflections/medium.glsl"

uniform float uMaxRoughness;  // Rougher surfaces get a lookup.
uniform uint uPathIndex, uPathIndexBits, uPathSeed;
uniform float uSpreadPerRay;  // A sampled ray stands for this share of the roughness (Krivanek and Colbert 2008).

uniform float uLobeKept;  // The far tail of a lobe is left out where there are too few rays to resolve it.

uniform float uUnknownLength;  // That of a ray in a volume, if its answer tells none.

struct Cast {
    Ray ray;
    vec3 weight;  // 1 on average.
    float state;
    // With AIMS_AT_LIGHTS, the method weighs the ray itself, by the lobe's packed normal and view, alpha and packed F0.
    vec4 lobe;
};

vec2 lobeRandom(float roughness) {
    float kept = mix(uLobeKept, 1.0, smoothstep(0.2, 0.45, roughness));  // A wide lobe has no far tail.
    return blueSobol(uvec2(pixelCenter), uPathIndex, uPathIndexBits, uPathSeed) * vec2(1.0, kept);
}

Cast sampleReflection(vec3 origin, Surfel surfel, vec2 detail, vec3 specular, vec3 toViewer, float narrowing) {
    Facets facets = facetsOf(surfel, detail);
    facets.alpha *= narrowing;
    vec3 facet = sampleFacet(facets, toViewer, lobeRandom(surfel.roughness));
    Ray ray = Ray(origin, sqrt(facets.alpha.y / max(narrowing, 1e-9)) * uSpreadPerRay, reflect(-toViewer, facet));
    vec4 table = albedoTableOf(facets, toViewer);
    vec3 f0 = f0OfMean(specular, table);
#if AIMS_AT_LIGHTS
    return Cast(ray, vec3(1.0), WANTS_TRACE, vec4(packDirection(surfel.normal), packDirection(toViewer), facets.alpha.x, packShare(f0)));
#else
    vec3 weight = reflectedWeight(facets, f0, table, toViewer, ray.direction);
    // A ray under the horizon counts for nearly nothing, but a pixel with no other still needs a colour.
    ray.direction -= 2.0 * min(dot(ray.direction, surfel.normal), 0.0) * surfel.normal;
    return Cast(ray, max(weight, 1e-3), WANTS_TRACE, vec4(0.0));
#endif
}

Cast castIntoVolume(vec3 origin, Surfel surfel, vec2 detail, vec3 toViewer, bool worthTracing, float narrowing) {
    float ior = iorOf(refractingMaterial(detail)), eta = isEntry(detail) ? ior : 1.0 / ior;
    Refraction found = Refraction(refracted(toViewer, surfel.normal, eta), 1.0);
    bool sampled = RAYS_SAMPLED != 0 && worthTracing && detail.y > SMOOTH_ROUGHNESS;
    if (sampled) found = refractByFacet(surfel.normal, narrowing * square(detail.y), eta, toViewer, lobeRandom(surfel.roughness));
    return Cast(Ray(origin, surfel.roughness * (sampled ? uSpreadPerRay : 1.0), found.direction), vec3(found.weight),
                worthTracing ? WANTS_TRACE : WANTS_LOOKUP, vec4(0.0));
}

// `narrowing` scales the width of the lobe that is sampled. `specular` is the share of light that it carries.
Cast castRay(vec3 position, Surfel surfel, vec2 detail, vec3 specular, vec3 toViewer, bool worthTracing, float narrowing) {
    surfel.normal = facingViewer(surfel.normal, toViewer);
    // The offset clears the rasteriser's snapping to 1/256 pixel, float rounding, and the packing of the depth, which
    // moves the point along the view ray. Any more would shift the reflection.
    float error = pixelWidthAt(surfel.depth) / 256.0 + 2e-6 * maxOf(abs(position)) +
                  surfel.depth * (1e-6 + DEPTH_PRECISION * dot(surfel.normal, toViewer));
    bool passes = FROSTED + VOLUMES != 0 && isRefraction(detail);
    vec3 origin = position + surfel.normal * (passes ? -error : error);
    if (passes && isVolume(refractingMaterial(detail))) return castIntoVolume(origin, surfel, detail, toViewer, worthTracing, narrowing);
    if (passes) {
        // What a frosted sheet transmits is a reflection off its far side, as seen by the viewer's mirror image.
        toViewer = reflect(toViewer, surfel.normal);
        surfel.normal = -surfel.normal;
        specular = vec3(1.0);
    }
    if (!worthTracing || surfel.roughness > uMaxRoughness + 1e-4)
        return Cast(lookupRay(origin, surfel, detail, toViewer), vec3(1.0), WANTS_LOOKUP, vec4(0.0));
#if RAYS_SAMPLED
    if (surfel.roughness > SMOOTH_ROUGHNESS) return sampleReflection(origin, surfel, detail, specular, toViewer, narrowing);
#endif
    vec3 normal = lookupNormal(facetsOf(surfel, detail), toViewer);
    return Cast(Ray(origin, surfel.roughness, reflect(-toViewer, normal)), vec3(1.0), WANTS_TRACE, vec4(0.0));
}

// What is stored beside a ray that leaves a surface, which was reached through `medium`.
vec4 rayDetailFrom(vec2 detail, int medium) {
    int material = refractingMaterial(detail);
    if (isRefraction(detail)) medium = mediumBeyond(medium, material, isEntry(detail), absorptionOf(material));
    return packRayDetail(medium, uUnknownLength, detail);
}
