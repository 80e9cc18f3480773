// How each site passes light on; see SiteSurface in core/light/radiosity/gatherer.hpp.

#define OUTPUT_COUNT 3

#include "common/pixel_pass.glsl"
#include "radiosity/site.glsl"
#include "tracing/transmittance.glsl"

const float TYPICAL_COSINE = 0.5;  // Fresnel reflection at this angle is near its mean over the hemisphere.
const int SHADOW_SAMPLES = 5;

uniform int uSitesPerRow, uSiteCount;

// The radiance of a white matte surface under the punctual lights. It is a mean over the site's surroundings, since
// one point of each texel would alias with the stripes of light behind blinds.
vec3 punctualLight(Site site, Material material) {
    if (END_OF_CUBE_LAMPS == 0) return vec3(0.0);
    material.normal = material.smoothNormal = site.normal;
    material = whitened(material);
    mat3 frame = frameAround(site.faceNormal);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SHADOW_SAMPLES; ++i) {
        vec2 offset = vec2(i, 2 * i % SHADOW_SAMPLES) * 0.4 - 0.8;
        sum += shade(material, site.position + frame * vec3(site.reach * offset, 0.0), site.normal).radiance;
    }
    return sum / float(SHADOW_SAMPLES);
}

bool shadePixel() {
    Site site = siteAt(min(int(pixelCenter.y) * uSitesPerRow + int(pixelCenter.x), uSiteCount - 1));
    vec3 position;
    Material material = materialAt(site.place, position);
    vec3 slanted = frameAround(material.normal) * vec3(sqrt(1.0 - square(TYPICAL_COSINE)), 0.0, TYPICAL_COSINE);
    float through = MAX_LAYERS > 1 ? luminance(transmittanceOf(material, slanted)) : 0.0;
    float share = material.alpha / max(1.0 - through, 1e-6);  // For the rays that do not pass through.
    Layers layers = layersOf(material, slanted);
    vec3 specular = layers.specular;
    vec3 albedo = min(share * (layers.diffuse + layers.sheen + specular + layers.coat), 1.0);
    // Rays go on from a mirror by the grey part of its reflectance. The rest, with any tint, is scattered.
    bool polished = baseRoughness(material) < 0.15 && minOf(material.f0) > 0.3;
    float mirrored = polished ? min(minOf(specular), 0.9) : 0.0;
    vec3 punctual = albedo * punctualLight(site, material) / (1.0 - mirrored);
    vec3 emission = share * material.emission / (1.0 - mirrored);
    bool unlit = materialRow(MODES_ROW).y != 0.0;
    outputs[0] = vec4(max(albedo - mirrored, 0.0) / (1.0 - mirrored), through);
    outputs[1] = vec4(unlit ? emission : punctual, (1.0 - through) * mirrored);
    outputs[2] = vec4(unlit ? vec3(0.0) : emission, 0.0);
    return true;
}
