// Traces a rough or rippled mirror's rays through the depth of its image. The view here is the mirrored one.

#include "reflections/answer.glsl"
#include "reflections/mirror/plane.glsl"
#include "reflections/screen/trace.glsl"

uniform sampler2D uImage, uImageSurface;
uniform float uSceneSize;

bool shadePixel() {
    bool inPlane = liesInPlane(pixelUv, surfelAt(uRaySurface, pixelUv));
    Ray ray = rayAt(pixelUv);
    Line line = lineOf(ray, (isOrthographic() ? 2.0 : 100.0) * uSceneSize);
    if (!inPlane) line.end = 0.0;
    Walk walk = walkCells(line, LARGEST_CELL);
    if (inPlane) countRay();

    // Where in the last pixel the ray reaches that pixel's depth.
    float depth = surfaceDepthAt(uImageSurface, uvOf(walk));
    float t = clamp((nearnessOf(depth) - line.start.z) * reciprocal(line.delta.z), walk.span.x, walk.span.y);
    bool reachesSky = walk.span.x >= 1.0 && depth == NO_DEPTH && !line.leavesScreen;
    // If no method follows, the surface ahead of a ray that ran out of steps is a better guess than the environment.
    bool guesses = HAS_FALLBACK == 0 && nearnessOf(depth) < pointOn(line, t).z;
    if (!inPlane || !(walk.hit || reachesSky || guesses)) return false;

    float rayLength = walk.hit ? distance(worldPoint(line, t), ray.origin) : uSceneSize;
    vec2 pixel = clamp(pointOn(line, t).xy, uCrop.xy + 0.5, uCrop.zw - 0.5);
    answer(textureLod(uImage, pixel / uViewSize, 0.0).rgb, rayLength);
    return true;
}
