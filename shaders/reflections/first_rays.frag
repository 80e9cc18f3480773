// Casts a ray from each reflecting pixel of a G-buffer.

#include "reflections/cast.glsl"
#include "reflections/lobe_split.glsl"

uniform sampler2D uColor, uSpecular, uSurface;
uniform float uSampleWidth;  // In pixels.

in vec2 vUv;

layout(location = 0) out vec4 oOrigin;
layout(location = 1) out vec4 oDirection;
layout(location = 2) out vec4 oThroughput;

// Moves a point by part of a pixel along one axis, following the surface to the next pixel if that shows the same.
void slide(Surfel center, vec3 centerPosition, vec2 pixels, inout vec3 position, inout vec3 normal) {
    vec2 uv = vUv + sign(pixels) / uViewSize;
    Surfel next = unpackSurfel(fetch(uSurface, uv));
    vec3 chord = positionAt(uv, min(next.depth, 2.0 * center.depth)) - centerPosition;
    vec3 turn = next.normal - center.normal;
    if (length(turn) > 0.3 || abs(dot(unit(chord), center.normal)) > 0.01 + length(turn)) return;
    // On a curved surface the chord runs under the triangles, and the normal's turn is what moves the reflection.
    if (length(turn) < 1e-4) position += length(pixels) * (chord - center.normal * dot(chord, center.normal));
    normal += length(pixels) * turn;
}

void main() {
    Surfel surfel = unpackSurfel(fetch(uSurface, vUv));
    bool reflects = maxOf(fetch(uSpecular, vUv).rgb) > 0.0;
    if (!reflects) surfel.depth = 1.0;  // The sky's would overflow.
    vec3 position = positionAt(vUv, surfel.depth);
#if FANS_OUT
    // Several rays from one pixel start all over it, so that the reflection is antialiased.
    vec2 offset = (blueSobol(uvec2(gl_FragCoord.xy), uPathIndex, uPathIndexBits, ~uPathSeed) - 0.5) * uSampleWidth;
    Surfel center = surfel;
    vec3 centerPosition = position;
    slide(center, centerPosition, vec2(offset.x, 0.0), position, surfel.normal);
    slide(center, centerPosition, vec2(0.0, offset.y), position, surfel.normal);
    surfel.normal = normalize(surfel.normal);
#endif

    float narrowing = sqrt(1.0 - square(filterShare(surfel.roughness, surfel.depth)));  // Variances add.
    Cast first = castRay(position, surfel, towardViewer(position), true, narrowing);
    oOrigin = vec4(first.ray.origin, first.ray.spread);
    oDirection = vec4(first.ray.direction, first.ray.roughness);
    oThroughput = reflects ? vec4(vec3(first.weight), first.state) : vec4(0.0);
}
