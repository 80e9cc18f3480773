// Follows a ray across the screen to the first of several layers of surfaces that it crosses. Each texel stands for a
// small plane, so a layer needs no thickness.
//
// The includer defines LAYER_COUNT and these two functions.

#include "common/work.glsl"
#include "reflections/ray.glsl"

vec4 layerTexel(int layer, vec2 uv);
// Whether a ray stops at the surface, given the cosine between its direction and the normal.
bool stopsAt(int layer, vec4 texel, float cosine);

uniform vec3 uLayersMin, uLayersMax;  // Outside this box there is nothing to find.

const int MOST_LAYER_STEPS = 192;

// Calls `visit` with each layer's number as a constant. llvmpipe indexes an array of samplers by its first lane alone,
// which may have left a loop.
#define VISIT_LAYER(visit, n) if (n < LAYER_COUNT) visit(min(n, LAYER_COUNT - 1))
#define FOR_EACH_LAYER(visit) \
    VISIT_LAYER(visit, 0); VISIT_LAYER(visit, 1); VISIT_LAYER(visit, 2); VISIT_LAYER(visit, 3); \
    VISIT_LAYER(visit, 4); VISIT_LAYER(visit, 5); VISIT_LAYER(visit, 6)

struct Crossing {
    int layer;  // -1 for none.
    float t;
    vec4 texel;
    vec2 uv;
};

const Crossing NO_CROSSING = Crossing(-1, HUGE, vec4(0.0), vec2(0.0));

bool isInView(vec3 point, vec2 uv) {
    vec2 pixel = uv * uViewSize;
    return depthOf(point) > uNear && pixel == clamp(pixel, uCrop.xy, uCrop.zw - 0.01);
}

void considerLayer(int layer, float t, vec2 span, Ray ray, vec2 uv, inout Crossing best) {
    vec4 texel = layerTexel(layer, uv);
    Surfel surfel = unpackSurfel(texel);
    float cosine = dot(surfel.normal, ray.direction);
    float own = dot(positionAt(uv, min(surfel.depth, 1e15)) - ray.origin, surfel.normal) * reciprocal(cosine);
    bool counts = surfel.depth < NO_DEPTH && stopsAt(layer, texel, cosine) && own > span.x && own < span.y;
    if (counts && abs(own - t) < abs(best.t - t)) best = Crossing(layer, own, texel, uv);
}

// Of the planes in one pixel that stop the ray within a span of t, the one that is nearest to `t`.
Crossing crossingNear(float t, vec2 span, Ray ray, vec2 uv) {
    Crossing best = NO_CROSSING;
    vec2 center = (floor(uv * uViewSize) + 0.5) / uViewSize;
#define CONSIDER(layer) considerLayer(layer, t, span, ray, center, best)
    FOR_EACH_LAYER(CONSIDER);
    return best;
}

// A plane is known only within its pixel, so a crossing counts if the pixel that it falls in has one there too.
Crossing confirmed(Crossing crossing, float reach, vec2 limits, Ray ray) {
    for (int i = 0; i < 2 && crossing.layer >= 0; ++i) {
        vec3 point = ray.origin + crossing.t * ray.direction;
        vec2 uv = toScreen(point).xy;
        vec2 span = clamp(crossing.t + vec2(-reach, reach), limits.x, limits.y);
        crossing = isInView(point, uv) ? crossingNear(crossing.t, span, ray, uv) : NO_CROSSING;
    }
    return crossing;
}

// The part of the ray that lies in the box.
vec2 spanInLayers(Ray ray, vec2 span) {
    vec3 low = (uLayersMin - ray.origin) * reciprocal(ray.direction), high = (uLayersMax - ray.origin) * reciprocal(ray.direction);
    return vec2(max(maxOf(min(low, high)), span.x), min(minOf(max(low, high)), span.y));
}

// Between two values of t. `unconfirmed` is the first plane that the ray crossed beyond its edge, or else the one that it headed for last.
Crossing firstCrossing(Ray ray, vec2 limits, out Crossing unconfirmed) {
    float pixelsPerStep = max(3.0, uViewSize.y / 120.0);
    vec2 span = spanInLayers(ray, limits);
    float t = span.x, stride = 0.0;
    Crossing found = NO_CROSSING;
    unconfirmed = NO_CROSSING;
    bool passed = false;
    int steps = 0;
    while (t < span.y && found.layer < 0 && steps < MOST_LAYER_STEPS) {
        vec3 point = ray.origin + t * ray.direction;
        vec2 uv = toScreen(point).xy;
        float depth = max(depthOf(point), uNear), since = max(t - 1.5 * stride, limits.x);
        float sine = length(cross(ray.direction, towardViewer(point)));
        stride = pixelsPerStep * pixelWidthAt(depth) / max(sine, 0.01);
        Crossing ahead = isInView(point, uv) ? crossingNear(since, vec2(since, HUGE), ray, uv) : NO_CROSSING;
        bool crosses = ahead.t < min(t + stride, limits.y);
        if (!passed && ahead.layer >= 0) unconfirmed = ahead;
        passed = passed || crosses;
        found = confirmed(crosses ? ahead : NO_CROSSING, 1.5 * stride, limits, ray);
        t += stride;
        ++steps;
        REPEAT_IF(t < span.y && found.layer < 0 && steps < MOST_LAYER_STEPS);
    }
    countSteps(steps);
    return found;
}
