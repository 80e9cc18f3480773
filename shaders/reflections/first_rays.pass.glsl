// Casts a ray from each reflecting pixel of a G-buffer.

#define OUTPUT_COUNT (RAY_DETAILS != 0 ? 4 : 2 + AIMS_AT_LIGHTS)

#include "common/pixel_pass.glsl"
#include "reflections/cast.glsl"
#include "reflections/lobe_split.glsl"

uniform sampler2D uSpecular, uSurface;
uniform float uSampleWidth;  // In pixels.

// Moves a point by part of a pixel along one axis, following the surface to the next pixel if that shows the same.
void slide(Surfel center, vec3 centerPosition, vec2 pixels, inout vec3 position, inout vec3 normal) {
    vec2 uv = pixelUv + sign(pixels) / uViewSize;
    Surfel next = surfelAt(uSurface, uv);
    vec3 chord = positionAt(uv, min(next.depth, 2.0 * center.depth)) - centerPosition;
    vec3 turn = next.normal - center.normal;
    if (length(turn) > 0.3 || abs(dot(unit(chord), center.normal)) > 0.01 + length(turn)) return;
    // On a curved surface the chord runs under the triangles, and the normal's turn is what moves the reflection.
    if (length(turn) < 2e-4) position += length(pixels) * (chord - center.normal * dot(chord, center.normal));
    normal += length(pixels) * turn;
}

bool shadePixel() {
    vec4 lobe = fetch(uSurface, pixelUv);
    Surfel surfel = unpackSurfel(lobe);
    vec3 specular = fetch(uSpecular, pixelUv).rgb;
    bool reflects = maxOf(specular) > 0.0;
    if (!reflects) surfel.depth = 1.0;  // The sky's depth would overflow.
    vec3 position = positionAt(pixelUv, surfel.depth);
#if SPREADS_OVER_PIXEL
    // Several rays from one pixel start all over it, so that the reflection is antialiased.
    vec2 offset = (blueSobol(uvec2(pixelCenter), uPathIndex, uPathIndexBits, ~uPathSeed) - 0.5) * uSampleWidth;
    Surfel center = surfel;
    vec3 centerPosition = position;
    slide(center, centerPosition, vec2(offset.x, 0.0), position, surfel.normal);
    slide(center, centerPosition, vec2(0.0, offset.y), position, surfel.normal);
    surfel.normal = normalize(surfel.normal);
#endif

    float narrowing = sqrt(1.0 - square(filterShare(surfel.roughness, surfel.depth)));  // Their variances add up.
    Cast first = castRay(position, surfel, lobe.zw, specular, towardViewer(position), true, narrowing);
    outputs[0] = packRay(first.ray);
    // llvmpipe takes one mip level for 2x2 pixels, so a pixel without a ray keeps its spread too.
    outputs[1] = packThroughput(reflects ? first.weight : vec3(0.0), first.ray.spread, reflects ? first.state : NO_RAY);
#if AIMS_AT_LIGHTS || RAY_DETAILS
    outputs[2] = first.lobe;
#endif
#if RAY_DETAILS
    outputs[3] = rayDetailFrom(lobe.zw, -1);
#endif
    return true;
}
