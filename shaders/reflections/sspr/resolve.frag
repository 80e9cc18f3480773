// From the depth of a pixel's mirror image, finds the pixel that it came from.

#include "reflections/answer.glsl"
#include "reflections/mirror/plane.glsl"

uniform sampler2D uMirroredDepths;
uniform sampler2D uColor, uSpecular, uSurface;

// Stretching leaves holes, and cracks where the background shows. A pixel that is farther than both of two
// opposite neighbours takes the farther of them.
float closedDepth() {
    const vec2 OFFSETS[5] = vec2[](vec2(0, 1), vec2(1, 0), vec2(0, 2), vec2(2, 0), vec2(0, 4));
    float depth = fetch(uMirroredDepths, vUv).r;
    for (int i = 0; i < OFFSETS.length(); ++i) {
        vec2 offset = OFFSETS[i] / uViewSize;
        float around = max(fetch(uMirroredDepths, vUv - offset).r, fetch(uMirroredDepths, vUv + offset).r);
        if (i < 2 ? around < 0.98 * depth : depth == NO_DEPTH) depth = around;
    }
    return depth;
}

void main() {
    Surfel mirror = unpackSurfel(fetch(uRaySurface, vUv));
    float depth = closedDepth();
    // A sampled ray does not run in the mirror direction.
    bool sharp = RAYS_SAMPLED == 0 || mirror.roughness <= SMOOTH_ROUGHNESS;
    if (depth == NO_DEPTH || !sharp || !liesInPlane(vUv, mirror)) discard;

    Ray ray = rayAt(vUv);
    vec3 source = mirrored(positionAt(vUv, depth));
    vec2 uv = toScreen(source).xy;
    Surfel hit = unpackSurfel(fetch(uSurface, uv));
    // A top face is projected too, but the mirror sees the underside.
    bool seenByMirror = dot(hit.normal, source - ray.origin) < 0.0;
    if (!seenByMirror || abs(hit.depth - depthOf(source)) > 0.05 * hit.depth) discard;

    hit.depth = distance(source, ray.origin);
    answerWithHit(fetch(uColor, uv).rgb, fetch(uSpecular, uv).rgb, hit, 1.0);
}
