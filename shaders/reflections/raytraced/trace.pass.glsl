// Follows a ray to the first surface that stops or bends it, through any holes and clear sheets on the way.

#include "common/filtered_cubes.glsl"
#include "paths/random.glsl"
#include "reflections/answer.glsl"
#include "sampling/directions.glsl"
#include "sampling/inner_facet.glsl"
#include "surface/lighting.glsl"
#include "tracing/hit.glsl"
#if AIMS_AT_LIGHTS
#include "reflections/raytraced/aim_at_lights.glsl"
#endif

// Only one lobe of one layer can be followed. It is drawn by lot, in proportion to its brightness.
struct Choice {
    Lobe lobe;  // The brightest channel of its weight is 1.
    float brightnessSum;
    float random;
};

void offer(inout Choice choice, Lobe lobe, vec3 visibility) {
    lobe.weight *= visibility;
    float brightness = maxOf(lobe.weight);
    choice.brightnessSum += brightness;
    lobe.weight /= max(brightness, 1e-9);
    if (drawLot(choice.brightnessSum > 0.0 ? brightness / choice.brightnessSum : 1.0, choice.random)) choice.lobe = lobe;
}

void offerLobes(inout Choice choice, Material material, Layers layers, InnerFacet inner, Ray ray, float t, vec3 visibility) {
    Lobe base = baseLobe(material, layers, t);
    base.weight *= innerMasking(inner, -ray.direction, reflect(ray.direction, material.normal), false);
    offer(choice, base, visibility);
    if (COATED != 0) offer(choice, coatLobe(material, layers, t), visibility);
    if (FROSTED + VOLUMES == 0) return;
    Lobe passing = refractedLobe(material, layers, t);
    if (inner.drawn) passing.weight *= innerMasking(inner, -ray.direction, refracted(-ray.direction, material.normal, material.eta), true);
    offer(choice, passing, visibility);
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    vec3 radiance = vec3(0.0), visibility = vec3(1.0);
    float after = 0.0;
#if AIMS_AT_LIGHTS
    RayLobe lobe = lobeOf(ray);
#endif
    Choice choice = Choice(Lobe(vec3(0.0), Surfel(vec3(0.0, 1.0, 0.0), 1.0, 0.0), EVEN_REFLECTION), 0.0,
                           MAX_LAYERS + COATED > 1 ? randomPair(pixelCenter, 2u).x : 0.0);

    for (int layer = 0; layer < MAX_LAYERS && maxOf(visibility) > 1e-3; ++layer) {
        Intersection hit = intersectScene(ray.origin, ray.direction, after);
        if (hit.triangle < 0) break;
        vec3 position;
        Material material = materialAt(hit, position);
#if AIMS_AT_LIGHTS
        float lightDensity = emitterDensity(lobe.guideRow, hit, faceAt(hit).normal, ray.direction);
        material.emission *= shareOfLobe(lobe, ray.direction, lightDensity);
#endif
        // A glint narrower than the gap between rays would be a firefly. Widening it keeps its energy.
        material.highlightRoughness = max(material.highlightRoughness, ray.spread);
        InnerFacet inner = drawInnerFacet(material, -ray.direction, randomPair(pixelCenter, 3u));
        Shading shading = shade(material, position, -ray.direction);
        offerLobes(choice, material, shading.layers, inner, ray, hit.t, visibility);
        radiance += visibility * shading.radiance;
        visibility *= shading.seenThrough;
        after = hit.t * 1.00001;
        if (MAX_LAYERS > 1) REPEAT_IF(maxOf(visibility) > 1e-3);
    }
    vec3 followed = choice.lobe.weight * choice.brightnessSum;
#if AIMS_AT_LIGHTS
    // The sky has a share in the aimed ray, so it cannot be left to the environment's blurred lookup.
    if (scatters(lobe)) {
        radiance += visibility * skyAlong(lobe, ray.direction);
        visibility = vec3(0.0);
    }
    vec3 weight = lobeWeight(lobe, ray.direction);
    radiance = limitRadiance(weight * radiance + aimedLight(lobe, ray.origin));
    followed *= weight;
#else
    if (after == 0.0) return false;
#endif
    // The environment shows through what is left. One alpha cannot tint it, so the coloured part is added here.
    float grey = minOf(visibility);
    if (TINTS != 0) radiance += (visibility - grey) * filteredRadiance(0.0, ray.direction, ray.spread);
    outputs[ANSWER] = vec4(radiance, 1.0 - grey);
    outputs[HIT_SPECULAR] = vec4(followed, 1.0);
    outputs[HIT_SURFACE] = packLobe(choice.lobe.surfel, choice.lobe.detail);
    return true;
}
