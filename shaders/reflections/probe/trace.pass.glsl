// Traces a ray through the probes' depth (McGuire et al. 2017). A probe knows only the space that it sees, so where
// the ray passes behind something, the next probe takes over. The filtered cube here is the environment's.

#include "common/filtered_cubes.glsl"
#include "common/work.glsl"
#include "reflections/answer.glsl"
#include "reflections/probe/probes.glsl"
#include "reflections/probe/surfaces.glsl"

const int BISECTIONS = 4;
const float ROUGH_SPREAD = 0.15;
const float TEXEL = 2.0 / float(OPT_PROBE_RESOLUTION);  // On a cube face at unit distance.

uniform float uStepAngle;
uniform sampler2D uRaySpecular;  // Where the path began.

// A point of the ray, and the probe that shows its surface. The index is negative if there is none.
struct Sighting {
    float at;
    int probe;
};

struct Search {
    float clearTo;     // The ray is known to meet nothing before this distance.
    Sighting hit;      // It meets a surface here, if nothing hidden comes first.
    Sighting blocker;  // Past `clearTo`, it runs so close behind this surface that it is likely inside.
    float escapesAt;   // It is seen against the sky here, beyond the walls.
};

// From here on, points and rays are relative to their probe.
float depthToward(Probe probe, vec3 point) {
    countSteps(1);
    return probeTexel(uProbeSurface, probe.index, point).x;
}

bool isBehindSurface(Probe probe, vec3 point) { return maxOf(abs(point)) > depthToward(probe, point); }

// The middle of the texel that a direction falls in, at a depth of 1.
vec3 texelCenter(vec3 direction) {
    vec3 onCube = direction / max(maxOf(abs(direction)), 1e-30);
    vec3 snapped = (floor((onCube + 1.0) / TEXEL) + 0.5) * TEXEL - 1.0;
    return mix(snapped, onCube, greaterThan(abs(onCube), vec3(0.99999)));
}

// Narrows a span in which the ray goes behind a surface.
vec2 crossingIn(vec2 span, Probe probe, Ray ray) {
    for (int i = 0; i < BISECTIONS; ++i) {
        float middle = 0.5 * (span.x + span.y);
        span = isBehindSurface(probe, ray.origin + middle * ray.direction) ? vec2(span.x, middle) : vec2(middle, span.y);
    }
    return span;
}

// Where the ray hits the surface that it is behind at `t`, or HUGE if it only passes behind that surface's edge.
// It takes two steps of Newton's method, on the plane of the texel that the ray is in.
float hitNear(float t, Probe probe, Ray ray) {
    vec3 point, normal;
    for (int i = 0; i < 2; ++i) {
        vec3 center = texelCenter(ray.origin + t * ray.direction);
        Surfel surfel = unpackSurfel(probeTexel(uProbeSurface, probe.index, center));
        point = center * min(surfel.depth, 1e3 * uSceneSize);
        normal = surfel.normal;
        t = clamp(distanceToPlane(ray, point, normal), -uSceneSize, 1e3 * uSceneSize);
    }
    float reach = TEXEL * length(point) * 2.0 / max(abs(dot(normal, unit(point))), 0.15);
    bool lands = distance(ray.origin + t * ray.direction, point) < reach;
    return lands && t > 0.0 && dot(normal, ray.direction) < 0.0 ? t : HUGE;
}

// Steps by even angles, as the probe sees them, so that each step crosses about as many texels.
void searchProbe(int index, Ray ray, inout Search search) {
    Probe probe = probeAt(index);
    ray.origin -= probe.position;
    float closest = -dot(ray.origin, ray.direction);
    float miss = max(length(ray.origin + closest * ray.direction), 1e-3 * uSceneSize);
    vec2 heading = normalize(vec2(miss, search.clearTo - closest));  // Cosine and sine of the angle.
    float stepAngle = min(uStepAngle * (ray.spread > ROUGH_SPREAD ? 3.0 : 1.0), 0.5 * PI);
    vec2 turn = vec2(cos(stepAngle), sin(stepAngle));

    float t = search.clearTo;
    vec3 start = ray.origin + t * ray.direction;
    // The point is drawn a little toward the probe, so that the surface it starts on does not hide it.
    bool clear = !isBehindSurface(probe, start * (1.0 - 3.0 * TEXEL));
    // A probe in another room has no say in a ray that it does not see from the start.
    vec3 inBox = toBoxAxes(probe, start);
    if (!clear && minOf(min(inBox - probe.boxMin, probe.boxMax - inBox)) < -0.01 * uSceneSize) t = HUGE;
    float exit = min(t + distanceToExit(probe, inBox, toBoxAxes(probe, ray.direction)), 0.99 * search.hit.at);

    // In a sharp reflection, a smear behind each object would show more than the leaks that it stops.
    float thickness = ray.spread > SMOOTH_ROUGHNESS ? 0.1 * uSceneSize : 0.0;
    bool behind = false;
    while (t < search.hit.at) {
        float before = t;
        bool enters = false;
        while (t < search.hit.at && !enters) {
            before = t;
            heading = heading.x * turn + heading.y * vec2(-turn.y, turn.x);
            t = min(closest + miss * heading.y / max(heading.x, 1e-9), search.hit.at);
            vec3 point = ray.origin + t * ray.direction;
            float depth = depthToward(probe, point);
            float buried = 1.0 - depth / max(maxOf(abs(point)), 1e-6 * uSceneSize);  // As a share of the distance.
            enters = !behind && buried > 0.0;
            behind = buried > 0.0;
            bool inside = buried > 3.0 * TEXEL && square(buried) * dot(point, point) < square(thickness);
            if (inside && t < search.blocker.at) search.blocker = Sighting(t, index);
            if (depth == NO_DEPTH && t > exit) search.escapesAt = min(search.escapesAt, t);
            REPEAT_IF(t < search.hit.at && !enters);
        }
        vec2 crossing = crossingIn(vec2(before, t), probe, ray);
        // In a corner, the crossing may fall in a texel of the surface that the ray leaves; the step's end does not.
        float hit = min(hitNear(crossing.y, probe, ray), hitNear(t, probe, ray));
        if (clear) search.clearTo = !enters ? t : hit < HUGE ? hit : crossing.x;
        if (search.blocker.at < search.clearTo) search.blocker = Sighting(HUGE, -1);
        if (enters && hit < search.hit.at) search.hit = Sighting(hit, index);
        clear = false;
        REPEAT_IF(t < search.hit.at);
    }
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    Search search = Search(0.0, Sighting(100.0 * uSceneSize, -1), Sighting(HUGE, -1), HUGE);
    for (int i = 0; i < PROBE_COUNT && search.clearTo < search.hit.at; ++i) {
        searchProbe(i, ray, search);
        REPEAT_IF(i + 1 < PROBE_COUNT && search.clearTo < search.hit.at);
    }
    countRay();

    bool leaves = search.hit.probe < 0 && search.escapesAt < search.blocker.at;
    bool blocked = search.blocker.at < search.hit.at && search.clearTo < search.hit.at;
    Sighting seen = blocked ? search.blocker : search.hit;
    if (seen.probe < 0 && !leaves) return false;

    Probe probe = probeAt(max(seen.probe, 0));
    vec3 point = ray.origin + min(seen.at, search.hit.at) * ray.direction - probe.position;
    vec3 color = probeTexel(uProbeColor, probe.index, point).rgb;
    if (leaves) {
        answer(filteredRadiance(0.0, ray.direction, ray.spread), uSceneSize);
    } else if (blocked) {
        // The hidden side of an object has the colour of its front, and no more light than the surface that faces it.
        float light = unpackBakedLight(fetch(uRaySpecular, pixelUv).a);
        color *= light > 0.0 ? min(light / max(luminance(color), 1e-20), 1.0) : 1.0;
        // Its normal is not known, so it reflects all around.
        answerWithHit(color, probeTexel(uProbeSpecular, probe.index, point).rgb, Surfel(-ray.direction, 1.0, seen.at), 1.0);
    } else {
        Surfel hit = unpackSurfel(probeTexel(uProbeSurface, probe.index, point));
        hit.depth = seen.at;
        answerWithHit(color, probeTexel(uProbeSpecular, probe.index, point), hit, 1.0);
    }
    return true;
}
