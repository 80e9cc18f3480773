// Finds where each ray meets the screen's surfaces, and which layer it meets.

#include "common/pixel_pass.glsl"
#include "reflections/screen/trace.glsl"
#include "reflections/ssr/record.glsl"

uniform sampler2D uStates;
uniform float uStride;
uniform int uRefinements;

Walk walkLine(Line line) {
#if OPT_SSR_TRACER_MARCH
    float pixels = max(uStride, line.end * maxOf(abs(line.delta.xy)) / float(uMaxSteps));
    return bisect(line, walkSteps(line, pixels), uRefinements);
#elif OPT_SSR_TRACER_DDA
    return OPT_SSR_STRIDE > 1 ? walkSteps(line, uStride) : walkCells(line, 1.0);
#else
    return walkCells(line, LARGEST_CELL);
#endif
}

// How far the piece of ray from `entry` to `exit` stays from a layer's surface, or HUGE if it cannot hit that.
float gapTo(sampler2D layer, vec2 uv, Ray ray, vec3 entry, vec3 exit) {
    Surfel surfel = surfelAt(layer, uv);
    if (surfel.depth == NO_DEPTH || dot(surfel.normal, ray.direction) >= 0.0) return HUGE;
    vec3 point = positionAt(uv, surfel.depth);
    float gap = max(max(dot(point - entry, surfel.normal), dot(exit - point, surfel.normal)), 0.0);
    return gap < 0.5 * thicknessAt(surfel.depth) + pixelWidthAt(surfel.depth) ? gap : HUGE;
}

// A ray that enters a slab far from both its faces has hit something that neither layer shows.
float layerHit(vec2 uv, Ray ray, vec3 entry, vec3 exit) {
    float front = gapTo(uFrontSurface, uv, ray, entry, exit);
    float back = OPT_SSR_BACKFACES_SHADED != 0 ? gapTo(uBackSurface, uv, ray, entry, exit) : HUGE;
    return min(front, back) == HUGE ? HIDDEN : front <= back ? HIT_FRONT : HIT_BACK;
}

bool shadePixel() {
    vec2 uv = HALF_SIZE != 0 ? sharedRayUv(floor(pixelCenter)) : pixelUv;
    Ray ray = rayAt(uv);
    bool wanted = sharesRay(uv) == (HALF_SIZE != 0);
    if (HALF_SIZE != 0 && fetch(uStates, uv).r < WANTS_TRACE) wanted = false;
    if (OPT_SSR_TOWARD_CAMERA == 0 && dot(ray.direction, uDepthPlane.xyz) < 0.0) wanted = false;

    Line line = lineOf(ray, uMaxDistance);
    if (!wanted) line.end = 0.0;
    Walk walk = walkLine(line);
    if (wanted) countRay();

    vec2 stop = uvOf(walk);
    float end = !wanted                  ? NOT_TRACED
                : walk.hit               ? layerHit(stop, ray, worldPoint(line, walk.span.x), worldPoint(line, walk.span.y))
                : walk.span.x < line.end ? OUT_OF_STEPS
                : line.leavesScreen      ? LEFT_SCREEN
                                         : TOO_FAR;
    outputs[0] = vec4(stop, float(walk.steps) / float(uMaxSteps), end);
    return true;
}
