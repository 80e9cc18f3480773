// Answers a refracted ray with the picture behind the glass, at about the place that the ray heads for.

#include "reflections/answer.glsl"

const int GUESSES = 3;

uniform sampler2D uBackdrop, uBackdropSurface;

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    float start = depthOf(ray.origin), onward = dot(uDepthPlane.xyz, ray.direction);
    vec4 limits = (uCrop + vec4(0.5, 0.5, -0.5, -0.5)) / uViewSize.xyxy;
    vec2 uv = pixelUv, wanted = uv;
    float span = 0.0;
    Surfel behind = surfelAt(uBackdropSurface, uv);
    for (int i = 0; i < GUESSES; ++i) {
        float depth = min(behind.depth, 1e4 * start);
        float toPlane = distanceToPlane(ray, positionAt(uv, depth), behind.normal);
        float toDepth = max(depth - start, 0.0) / max(onward, 0.05);
        span = toPlane > 0.0 && toPlane < 4.0 * toDepth && behind.depth < NO_DEPTH ? toPlane : toDepth;
        wanted = toScreen(ray.origin + span * ray.direction).xy;
        vec2 next = clamp(wanted, limits.xy, limits.zw);
        Surfel there = surfelAt(uBackdropSurface, next);
        // What stands before the glass cannot be seen through it. At an edge the guesses swing between the two sides,
        // since the ray passes behind the nearer one, so the last keeps to the farther.
        if (there.depth > (i < GUESSES - 1 ? start : 0.9 * behind.depth)) {
            uv = next;
            behind = there;
        }
    }
    bool onScreen = wanted == clamp(wanted, limits.xy, limits.zw);
    if (onward <= 0.0 || behind.depth == NO_DEPTH || (HAS_FALLBACK != 0 && !onScreen)) return false;
    answer(textureLod(uBackdrop, uv, 0.0).rgb, span);
    return true;
}
