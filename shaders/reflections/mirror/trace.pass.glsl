// Traces a rough or rippled mirror's rays through the depth of its image. The view here is the mirrored one.

#include "reflections/answer.glsl"
#include "reflections/lobe_split.glsl"
#include "reflections/mirror/blurred_image.glsl"
#include "reflections/mirror/plane.glsl"
#include "reflections/mirror/window.glsl"
#include "reflections/screen/trace.glsl"

uniform sampler2D uImage, uImageSurface;
uniform float uSceneSize;
uniform float uLobeKept;

// What a ray brings from a point of the image. It stands for the gap to its neighbours, so that a lamp makes no
// ripples, and for the lobe's long tail, which few rays never reach and a Gaussian filter lacks.
vec3 radianceAround(vec2 pixel, Ray ray, Surfel surfel, float rayLength) {
    vec3 sharp = textureLod(uImage, pixel / uViewSize, 0.0).rgb;
#if PREFILTERS
    float pixelsPerRadian = rayLength / pixelWidthAt(surfel.depth + rayLength);
    vec2 axis = unit(vec3((toScreen(ray.origin + surfel.normal * pixelWidthAt(surfel.depth)).xy - imageUv()) * uViewSize, 0.0)).xy;
    float squeeze = abs(dot(surfel.normal, towardViewer(ray.origin)));
    float share = filterShare(surfel.roughness, surfel.depth);

    // The picture stands for the directions around a ray only over small angles.
    float narrowness = 1.0 - smoothstep(0.25, 0.4, surfel.roughness);

    float gap = SIGMA_PER_ALPHA * square(ray.spread) * sqrt(1.0 - square(share)) * pixelsPerRadian;
    vec3 core = blurredImage(sharp, pixel, axis, gap * mix(0.25, 1.15, narrowness), squeeze);

    // GGX is a mixture of Gaussians, in which the share that is wider than sigma falls as 1 / sigma^2.
    float tail = max(mix(1.0 - uLobeKept, 0.29, square(share)), 1e-4);
    float sigma = 2.0 * square(surfel.roughness) * pixelsPerRadian * sqrt(0.9 / tail);
    vec3 near = blurredImage(core, pixel, axis, sigma, squeeze);
    vec3 far = blurredImage(core, pixel, axis, 2.2 * sigma, squeeze);
    return surfel.roughness > SMOOTH_ROUGHNESS ? mix(core, mix(near, far, 0.45), tail * narrowness) : sharp;
#else
    return sharp;
#endif
}

bool shadePixel() {
    Surfel surfel = surfelAt(uRaySurface, pixelUv);
    bool inPlane = liesInPlane(imageUv(), surfel);
    Ray ray = rayAt(pixelUv);
    Line line = lineOf(ray, (isOrthographic() ? 2.0 : 100.0) * uSceneSize);
    if (!inPlane) line.end = 0.0;
    Walk walk = walkCells(line, LARGEST_CELL);
    if (inPlane) countRay();

    // Where in the last pixel the ray reaches that pixel's depth.
    Surfel met = surfelAt(uImageSurface, uvOf(walk));
    float depth = met.depth;
    float t = clamp((nearnessOf(depth) - line.start.z) * reciprocal(line.delta.z), walk.span.x, walk.span.y);
    bool reachesSky = walk.span.x >= 1.0 && depth == NO_DEPTH && !line.leavesScreen;
    // If no method follows, the surface ahead of a ray that ran out of steps is a better guess than the environment.
    bool guesses = HAS_FALLBACK == 0 && nearnessOf(depth) < pointOn(line, t).z;
    // A ray that enters a slab from behind or from the side has hit something that the image does not show.
    float burial = dot(positionAt(uvOf(walk), min(depth, 1e15)) - worldPoint(line, t), met.normal);
    bool shown = dot(met.normal, ray.direction) < 0.0 && burial < 0.005 * uSceneSize + pixelWidthAt(depth);
    if (!inPlane || !((walk.hit && (shown || HAS_FALLBACK == 0)) || reachesSky || guesses)) return false;

    float rayLength = walk.hit ? distance(worldPoint(line, t), ray.origin) : uSceneSize;
    vec2 pixel = clamp(pointOn(line, t).xy, uCrop.xy + 0.5, uCrop.zw - 0.5);
    answer(radianceAround(pixel, ray, surfel, rayLength), rayLength);
    return true;
}
