// Gives each ray from a rough surface a second one, aimed at an emitter or at the environment. A small, bright light
// would otherwise be found by few rays, and each of those would be a firefly.

#define FOCUSES_SKY

#include "paths/random.glsl"
#include "reflections/ray.glsl"
#include "sampling/lights.glsl"
#include "tracing/transmittance.glsl"

uniform sampler2D uRayLobes;

// The specular lobe that a ray was drawn from.
struct RayLobe {
    vec3 normal;
    vec3 toViewer;
    float alpha;  // 0 for a mirror.
    float f0;
    int guideRow;
};

// It also steers the sky's samples toward the lobe.
RayLobe lobeOf(Ray ray) {
    vec4 texel = fetch(uRayLobes, pixelUv);
    vec3 normal = unpackDirection(texel.x);
    vec3 toViewer = unpackDirection(texel.y);
    skyFocus = vec4(reflect(-toViewer, normal), 2.0 * texel.z);
    return RayLobe(normal, toViewer, texel.z, texel.w, guideRowAt(ray.origin, normal));
}

float lobeCosine(RayLobe lobe) { return max(dot(lobe.normal, lobe.toViewer), 1e-3); }

float lobeDensity(RayLobe lobe, vec3 direction) {
    return visibleNormalDensity(lobe.normal, unit(lobe.toViewer + direction), lobeCosine(lobe), lobe.alpha);
}

// What a ray that is drawn from the lobe counts for. It is 1 on average.
float lobeWeight(RayLobe lobe, vec3 direction) {
    vec2 albedo = specularAlbedo(saturate(lobeCosine(lobe)), sqrt(lobe.alpha));
    float fresnel = mix(lobe.f0, 1.0, schlickWeight(dot(lobe.toViewer, unit(lobe.toViewer + direction))));
    float masking = visibleNormalWeight(lobeCosine(lobe), dot(lobe.normal, direction), lobe.alpha);
    return lobe.alpha > 0.0 ? masking * fresnel / (lobe.f0 * albedo.x + albedo.y) : 1.0;
}

// The share of a light that the lobe's own ray keeps, if it finds it.
float shareOfLobe(RayLobe lobe, vec3 direction, float lightDensity) {
    return lobe.alpha > 0.0 ? powerHeuristic(lobeDensity(lobe, direction), lightDensity) : 1.0;
}

// The lobe's own ray finds the dim parts of the sky with less noise, so the aimed ray gives up its share in those.
float brightPartOfSky(vec3 radiance) {
    return saturate(1.0 - 2.0 * uMeanSkyLuminance / max(luminance(radiance), 1e-20));
}

vec3 skyAlong(RayLobe lobe, vec3 direction) {
    vec3 radiance = skyRadiance(direction);
    return radiance * shareOfLobe(lobe, direction, skyDensity(lobe.guideRow, direction) * brightPartOfSky(radiance));
}

vec3 aimedLight(RayLobe lobe, vec3 origin) {
    LightSample light = sampleLights(lobe.guideRow, origin, randomPair(pixelCenter, 1u));
    float density = lobeDensity(lobe, light.direction);
    float claim = light.density * (light.reach < HUGE ? 1.0 : brightPartOfSky(light.radiance));
    float weight = lobeWeight(lobe, light.direction) * density / max(light.density, 1e-20);
    weight *= powerHeuristic(claim, density);
    bool counts = lobe.alpha > 0.0 && claim > 0.0 && weight > 0.0;
    float share = transmittanceAlong(vec4(origin, 0.0), vec4(light.direction, counts ? light.reach : 0.0), false);
    return counts ? light.radiance * weight * share : vec3(0.0);
}
