// Makes the two rays of each sample: one by the cosine, and one toward a light.

#define OUTPUT_COUNT 5

#include "common/pixel_pass.glsl"
#include "radiosity/site.glsl"
#include "sampling/lights.glsl"
#include "surface/lighting.glsl"

// The site or -1, the sample's index, and the bits that the site's indices take.
uniform sampler2D uSamples;
uniform uint uSeed;

bool shadePixel() {
    vec4 task = fetch(uSamples, pixelUv);
    Site site = siteAt(max(int(task.x), 0));
    int row = guideRowAt(site.position, site.faceNormal);

    uint index = uint(task.y), indexBits = uint(task.z);
    vec3 local = sampleCosine(blueSobol(site.texel, index, indexBits, 2u * uSeed));
    vec3 direction = frameAround(site.normal) * local;
    // A smoothed normal can send a ray into its own triangle, so it is folded back.
    direction -= 2.0 * min(dot(direction, site.faceNormal), 0.0) * site.faceNormal;

    LightSample light = sampleLights(row, site.position, blueSobol(site.texel, index, indexBits, 2u * uSeed + 1u));
    float rival = dot(light.direction, site.normal) / PI;
    bool lit = task.x >= 0.0 && light.density > 0.0 && rival > 0.0 && dot(light.direction, site.faceNormal) > 0.0;

    outputs[0] = vec4(site.position, 0.0);
    outputs[1] = task.x >= 0.0 ? vec4(direction, HUGE) : vec4(0.0);
    outputs[2] = lit ? vec4(light.direction, light.reach) : vec4(0.0);
    float weight = lit ? rival / light.density * powerHeuristic(light.density, rival) : 0.0;
    outputs[3] = vec4(weight * light.radiance, 0.0);
    outputs[4] = vec4(site.normal, float(row));
    return true;
}
