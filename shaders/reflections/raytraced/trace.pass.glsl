// Follows a ray to its first opaque surface, through any holes and glass on the way.

#include "common/random.glsl"
#include "reflections/answer.glsl"
#include "surface/lighting.glsl"
#include "tracing/hit.glsl"
#if AIMS_AT_LIGHTS
#include "reflections/raytraced/aim_at_lights.glsl"
#endif

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    vec3 radiance = vec3(0.0);
    float visibility = 1.0;
    float after = 0.0;
#if AIMS_AT_LIGHTS
    RayLobe lobe = lobeOf(ray);
#endif

    // Only one layer's reflection can be followed. It is drawn by lot, in proportion to its brightness.
    Surfel followed = Surfel(vec3(0.0, 1.0, 0.0), 1.0, 0.0);
    vec3 followedTint = vec3(0.0);
    float brightnessSum = 0.0;
    uint random = hash(uSeed ^ hash(uint(pixelCenter.x) + (uint(pixelCenter.y) << 16)));

    for (int layer = 0; layer < MAX_LAYERS && visibility > 1e-3; ++layer) {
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
        Shading shading = shade(material, position, -ray.direction);

        float brightness = visibility * maxOf(shading.specular);
        brightnessSum += brightness;
        random = hash(random);
        if (toUnitSquare(uvec2(random)).x * brightnessSum <= brightness) {
            followed = Surfel(reflectingNormal(material), material.roughness, hit.t);
            followedTint = shading.specular / max(maxOf(shading.specular), 1e-9);
        }
        radiance += visibility * shading.radiance;
        visibility *= 1.0 - shading.coverage;
        after = hit.t * 1.00001;
        if (MAX_LAYERS > 1) REPEAT_IF(visibility > 1e-3);
    }
#if AIMS_AT_LIGHTS
    // The sky has a share in the aimed ray, so it cannot be left to the environment's blurred lookup.
    if (lobe.alpha > 0.0) {
        radiance += visibility * skyAlong(lobe, ray.direction);
        visibility = 0.0;
    }
    float weight = lobeWeight(lobe, ray.direction);
    radiance = limitRadiance(weight * radiance + aimedLight(lobe, ray.origin));
    followedTint *= weight;
#else
    if (after == 0.0) return false;
#endif
    answerWithHit(radiance, followedTint * brightnessSum, followed, 1.0);
    outputs[ANSWER] = vec4(radiance, 1.0 - visibility);  // The environment shows through what is left.
    return true;
}
