// Finds the texel that each sample's first ray has hit, and the light that its rays took straight from their sources.

#define OUTPUT_COUNT 2

#include "common/pixel_pass.glsl"
#include "sampling/lights.glsl"
#include "surface/lighting.glsl"

uniform sampler2D uHits, uDirections, uLightDirections, uLight, uLightShares, uNormals;
uniform float uLightWeight;  // It is 0 for rays that go on from glass or a mirror, whose light sample has been counted.

// See GatherSample. It is cut off near the horizon, where it would be all noise.
vec3 slopeOf(vec3 direction, vec3 normal) { return direction / max(dot(direction, normal), 0.25); }

// Eight bits for each component, from -4 to 4, in a whole number.
float packSlope(vec3 slope) { return dot(round(clamp(slope, -4.0, 4.0) * 31.75) + 127.0, vec3(1.0, 256.0, 65536.0)); }

bool shadePixel() {
    Intersection hit = unpackHit(fetch(uHits, pixelUv));
    vec3 direction = fetch(uDirections, pixelUv).xyz;
    vec4 normalAndRow = fetch(uNormals, pixelUv);
    int row = int(normalAndRow.w);

    uvec4 indices = texelFetch(uTriangles, 4 * max(hit.triangle, 0) + 3);
    hitMaterial = int(indices.w);
    Face face = faceAt(hit);
    vec2 texel = round(lightmapTexel(chartOf(int(indices.x)), face.position, hit.side));

    bool missed = hit.triangle < 0;
    float rival = missed ? skyDensity(row, direction) : emitterDensity(row, hit, face.normal, direction);
    float weight = powerHeuristic(max(dot(direction, normalAndRow.xyz), 1e-6) / PI, rival);
    vec3 sky = missed ? weight * skyRadiance(direction) : vec3(0.0);
    vec3 aimed = uLightWeight > 0.0 ? fetch(uLight, pixelUv).rgb * fetch(uLightShares, pixelUv).rgb : vec3(0.0);

    vec3 slope = slopeOf(direction, normalAndRow.xyz);
    vec3 directSlope = mix(slope, slopeOf(fetch(uLightDirections, pixelUv).xyz, normalAndRow.xyz),
                           luminance(aimed) / max(luminance(aimed + sky), 1e-30));
    vec3 direct = all(lessThan(sky + aimed, vec3(HUGE))) ? sky + aimed : vec3(0.0);
    int texelIndex = int(texel.y) * int(uLightmapSize.x) + int(texel.x);
    outputs[0] = vec4(direct, missed ? 0.0 : intBitsToFloat(SMALLEST_FLOAT_BITS + texelIndex));
    outputs[1] = vec4(weight, 0.0, packSlope(slope), packSlope(directSlope));
    return true;
}
