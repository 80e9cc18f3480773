// From the depth of a pixel's mirror image, finds the pixel that it came from.

#include "reflections/answer.glsl"
#include "reflections/mirror/plane.glsl"

uniform sampler2D uMirroredDepths;
uniform sampler2D uColor, uSpecular, uSurface;

// Stretching leaves holes, and cracks where the background shows. A pixel that is farther than both of two
// opposite neighbours takes the farther of them.
float closedDepth() {
    const vec2 OFFSETS[5] = vec2[](vec2(0, 1), vec2(1, 0), vec2(0, 2), vec2(2, 0), vec2(0, 4));
    float depth = fetch(uMirroredDepths, pixelUv).r;
    for (int i = 0; i < OFFSETS.length(); ++i) {
        vec2 offset = OFFSETS[i] / uViewSize;
        float around = max(fetch(uMirroredDepths, pixelUv - offset).r, fetch(uMirroredDepths, pixelUv + offset).r);
        if (i < 2 ? around < 0.98 * depth : depth == NO_DEPTH) depth = around;
    }
    return depth;
}

bool shadePixel() {
    Surfel mirror = surfelAt(uRaySurface, pixelUv);
    float depth = closedDepth();
    // A sampled ray does not run in the mirror direction.
    bool sharp = RAYS_SAMPLED == 0 || mirror.roughness <= SMOOTH_ROUGHNESS;
    if (depth == NO_DEPTH || !sharp || !liesInPlane(pixelUv, mirror)) return false;

    Ray ray = rayAt(pixelUv);
    vec3 source = mirrored(positionAt(pixelUv, depth));
    vec2 uv = toScreen(source).xy;
    Surfel hit = surfelAt(uSurface, uv);
    // Faces that point away from the mirror are projected too, and are rejected here.
    bool seenByMirror = dot(hit.normal, source - ray.origin) < 0.0;
    if (!seenByMirror || abs(hit.depth - depthOf(source)) > 0.05 * hit.depth) return false;

    hit.depth = distance(source, ray.origin);
    answerWithHit(fetch(uColor, uv).rgb, fetch(uSpecular, uv), hit, 1.0);
    return true;
}
