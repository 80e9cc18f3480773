// Three ways to walk a ray across a view's slabs. They share one hit test, `meets`.

#include "common/work.glsl"
#include "reflections/ray.glsl"
#include "reflections/screen/slabs.glsl"

uniform int uMaxSteps;

// A ray on screen, in pixels and nearness: start + t x delta, for t from 0 to `end`.
struct Line {
    vec3 start;
    vec3 delta;
    float end;
    bool leavesScreen;
};

// Where a walk stopped: the span of t within the last pixel or step.
struct Walk {
    bool hit;
    vec2 span;
    vec2 pixel;
    int steps;
};

Line lineOf(Ray ray, float maxDistance) {
    float depth = depthOf(ray.origin);
    float approach = -dot(uDepthPlane.xyz, ray.direction);
    float toNearPlane = approach > 0.0 ? (depth - uNear) / approach : HUGE;
    vec3 toPixels = vec3(uViewSize, 1.0);

    Line line;
    line.start = toScreen(ray.origin) * toPixels;
    line.delta = toScreen(ray.origin + min(maxDistance, toNearPlane) * ray.direction) * toPixels - line.start;
    vec2 edge = mix(uCrop.xy + 0.01, uCrop.zw - 0.01, greaterThanEqual(reciprocal(line.delta.xy), vec2(0.0)));
    line.end = clamp(minOf((edge - line.start.xy) * reciprocal(line.delta.xy)), 0.0, 1.0);
    if (depth < uNear || line.start.xy != clamp(line.start.xy, uCrop.xy, uCrop.zw)) line.end = 0.0;
    line.leavesScreen = line.end < 1.0 || toNearPlane < maxDistance;
    return line;
}

vec3 pointOn(Line line, float t) { return line.start + t * line.delta; }

// Whether the line is inside the slab anywhere in a span of t.
bool meets(Line line, vec2 span, vec2 slab) {
    vec2 nearness = line.start.z + span * line.delta.z;
    return minOf(nearness) <= slab.x && maxOf(nearness) >= slab.y;
}

// Visits cells in order, and takes larger ones while it meets nothing (Uludag 2014). With a `largestCell` of 1,
// it is a DDA that visits every pixel (McGuire and Mara 2014).
Walk walkCells(Line line, float largestCell) {
    vec3 perUnit = reciprocal(line.delta);
    vec2 forward = step(0.0, perUnit.xy);
    vec2 nudged = line.start.xy + (forward - 0.5) * 0.01;  // A point on a cell's edge counts for the next cell.
    float size = 1.0, cellsPerPixel = 1.0;
    Walk walk = Walk(false, vec2(0.0), floor(line.start.xy), 0);
    for (; walk.steps < uMaxSteps && !walk.hit && walk.span.x < line.end; ++walk.steps) {
        vec2 cell = floor(max(nudged + walk.span.x * line.delta.xy, 0.0) * cellsPerPixel);
        vec2 slab = slabAt(cell, cellsPerPixel);
        walk.pixel = cell;
        walk.span.y = min(minOf(((cell + forward) * size - line.start.xy) * perUnit.xy), line.end);

        bool met = meets(line, walk.span, slab);
        walk.hit = met && size == 1.0;
        float entry = clamp(minOf((slab - line.start.z) * perUnit.z), walk.span.x, walk.span.y);
        walk.span.x = walk.hit ? walk.span.x : met ? entry : walk.span.y;
        bool grows = !met && size < largestCell;
        size *= met ? 0.5 : grows ? 2.0 : 1.0;
        cellsPerPixel *= met ? 2.0 : grows ? 0.5 : 1.0;
    }
    countSteps(walk.steps);
    if (!walk.hit) walk.pixel = floor(pointOn(line, walk.span.x).xy);
    return walk;
}

vec2 slabUnder(Line line, float t) { return slabAt(floor(pointOn(line, t).xy), 1.0); }

// Takes even steps of `pixels`, and tests only the pixel in the middle of each.
Walk walkSteps(Line line, float pixels) {
    float stride = pixels / max(maxOf(abs(line.delta.xy)), 1e-3);
    float first = min(0.5 * stride, 0.5 * line.end);  // Leaves the ray's own surface behind.
    Walk walk = Walk(false, vec2(first), floor(line.start.xy), 0);
    for (; walk.steps < uMaxSteps && !walk.hit && walk.span.x < line.end; ++walk.steps) {
        walk.span.y = min(walk.span.x + stride, line.end);
        // Only the first half of a step is tested, since the second may rightly lie behind the middle pixel.
        vec2 tested = vec2(max(walk.span.x - first, 0.0), 0.5 * (walk.span.x + walk.span.y));
        walk.hit = meets(line, tested, slabUnder(line, tested.y));
        walk.span = walk.hit ? tested : walk.span.yy;
    }
    countSteps(walk.steps);
    walk.pixel = floor(pointOn(line, walk.span.y).xy);
    return walk;
}

// Narrows a hit's span to where the line enters a slab.
Walk bisect(Line line, Walk walk, int times) {
    for (int i = 0; i < times && walk.hit; ++i) {
        countSteps(1);
        float middle = 0.5 * (walk.span.x + walk.span.y);
        walk.span = meets(line, vec2(walk.span.x, middle), slabUnder(line, middle)) ? vec2(walk.span.x, middle)
                                                                                    : vec2(middle, walk.span.y);
    }
    walk.pixel = floor(pointOn(line, walk.span.y).xy);
    return walk;
}

vec2 uvOf(Walk walk) { return (walk.pixel + 0.5) / uViewSize; }

vec3 worldPoint(Line line, float t) {
    vec3 point = pointOn(line, t);
    return positionAt(point.xy / uViewSize, depthFromNearness(point.z));
}
