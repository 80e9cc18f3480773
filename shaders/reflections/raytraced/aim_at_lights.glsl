// Gives each ray from a rough surface a second one, aimed at an emitter or at the environment. A small, bright light
// would otherwise be found by few rays, and each of those would be a firefly.

#define FOCUSES_SKY

#include "paths/random.glsl"
#include "reflections/lobe_fresnel.glsl"
#include "reflections/ray.glsl"
#include "sampling/lights.glsl"
#include "tracing/transmittance.glsl"

uniform sampler2D uRayLobes;

// The specular lobe that a ray was drawn from.
struct RayLobe {
    Facets facets;  // A mirror's alpha is 0.
    vec3 toViewer;
    vec3 f0;
    int guideRow;
};

bool scatters(RayLobe lobe) { return lobe.facets.alpha.x > 0.0; }

// It also steers the sky's samples toward the lobe.
RayLobe lobeOf(Ray ray) {
    vec4 texel = fetch(uRayLobes, pixelUv);
    vec3 normal = unpackDirection(texel.x);
    vec3 toViewer = unpackDirection(texel.y);
    skyFocus = vec4(reflect(-toViewer, normal), 2.0 * texel.z);
    vec2 stretch = ANISOTROPIC != 0 && texel.z > 0.0 ? fetch(uRayDetails, pixelUv).zw : EVEN_REFLECTION;
    return RayLobe(facetsOf(Surfel(normal, sqrt(texel.z), 0.0), stretch), toViewer, unpackShare(texel.w),
                   guideRowAt(ray.origin, normal));
}

float lobeDensity(RayLobe lobe, vec3 direction) {
    return reflectedDensity(lobe.facets, lobe.toViewer, unit(lobe.toViewer + direction));
}

// What a ray that is drawn from the lobe counts for. It is 1 on average.
vec3 lobeWeight(RayLobe lobe, vec3 direction) {
    vec4 table = albedoTableOf(lobe.facets, lobe.toViewer);
    return scatters(lobe) ? reflectedWeight(lobe.facets, lobe.f0, table, lobe.toViewer, direction) : vec3(1.0);
}

// The share of a light that the lobe's own ray keeps, if it finds it.
float shareOfLobe(RayLobe lobe, vec3 direction, float lightDensity) {
    return scatters(lobe) ? powerHeuristic(lobeDensity(lobe, direction), lightDensity) : 1.0;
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
    vec3 weight = lobeWeight(lobe, light.direction) * density / max(light.density, 1e-20);
    weight *= powerHeuristic(claim, density);
    bool counts = scatters(lobe) && claim > 0.0 && maxOf(weight) > 0.0;
    vec3 share = transmittanceAlong(vec4(origin, 0.0), vec4(light.direction, counts ? light.reach : 0.0), SIDES_AND_REFRACTORS);
    return counts ? light.radiance * weight * share : vec3(0.0);
}
