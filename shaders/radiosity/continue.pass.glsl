// Makes the next ray of each sample that has passed through glass or an alpha hole, or has met a mirror.

#define OUTPUT_COUNT 3

#include "common/pixel_pass.glsl"
#include "tracing/ray_texels.glsl"
#include "tracing/transmittance.glsl"

uniform sampler2D uSteps;  // The normal to mirror the ray by, or zero, and its index in the last wave, or -1.
uniform sampler2D uOrigins, uDirections, uNormals, uHits;

bool shadePixel() {
    vec4 step = fetch(uSteps, pixelUv);
    int index = max(int(step.w), 0), width = textureSize(uHits, 0).x;
    ivec2 texel = ivec2(index % width, index / width);
    Intersection hit = unpackHit(texelFetch(uHits, texel, 0));
    vec4 direction = texelFetch(uDirections, texel, 0), normalAndRow = texelFetch(uNormals, texel, 0);

    bool mirrors = step.xyz != vec3(0.0);
    Face face = faceAt(hit);
    vec3 mirrored = reflect(direction.xyz, step.xyz);
    mirrored -= 2.0 * min(dot(mirrored, face.normal), 0.0) * face.normal;

    outputs[0] = mirrors ? vec4(face.origin, 0.0) : vec4(texelFetch(uOrigins, texel, 0).xyz, hit.t * JUST_BEYOND);
    outputs[1] = step.w < 0.0 ? vec4(0.0) : vec4(mirrors ? unit(mirrored) : direction.xyz, HUGE);
    // No light sample finds a light by way of a mirror, so the ray should count in full. It is weighed as if it were
    // this much likelier instead, which counts a window in full but fades the noisy caustics of a sun.
    const float MIRRORED_DENSITY = 25.0;
    outputs[2] = mirrors ? vec4(PI * MIRRORED_DENSITY * unit(mirrored), 0.0) : normalAndRow;
    return true;
}
