// Traces a ray through the probes' distance maps (McGuire et al. 2017). A probe knows only the space that it
// sees, so where the ray passes behind something, the next probe takes over.

#include "common/work.glsl"
#include "reflections/answer.glsl"
#include "reflections/probe/probes.glsl"

const int BISECTIONS = 4;
const float TEXEL = 2.0 / float(OPT_PROBE_RESOLUTION);  // On a cube face at unit distance.

uniform float uStepAngle;

struct Search {
    float clearTo;  // The ray is known to meet nothing before this distance...
    float hitAt;    // ...and to meet a surface at this one, if `probe` has found any.
    int probe;
    int skyProbe;  // A probe that sees the ray's far end.
};

bool isBehindSurface(Probe probe, vec3 offset) {
    countSteps(1);
    float surface = min(probeTexel(uProbeDistance, probe, offset).r, 1e18);
    return dot(offset, offset) > surface * surface;
}

// The middle of the texel that a direction falls in.
vec3 texelDirection(vec3 direction) {
    vec3 onCube = direction / maxOf(abs(direction));
    vec3 snapped = (floor((onCube + 1.0) / TEXEL) + 0.5) * TEXEL - 1.0;
    return normalize(mix(snapped, onCube, greaterThan(abs(onCube), vec3(0.99999))));
}

// Narrows a span in which the ray goes behind a surface. From here on, rays start relative to their probe.
float crossingIn(vec2 span, Probe probe, Ray ray) {
    for (int i = 0; i < BISECTIONS; ++i) {
        float middle = 0.5 * (span.x + span.y);
        span = isBehindSurface(probe, ray.origin + middle * ray.direction) ? vec2(span.x, middle) : vec2(middle, span.y);
    }
    return span.y;
}

// Where the ray hits the surface that it is behind at `t`, or HUGE if it only passes behind that surface's edge.
// It takes two steps of Newton's method, on the plane of the texel that the ray is in.
float hitNear(float t, Probe probe, Ray ray) {
    vec3 point, normal;
    for (int i = 0; i < 2; ++i) {
        vec3 direction = texelDirection(ray.origin + t * ray.direction);
        point = direction * min(probeTexel(uProbeDistance, probe, direction).r, 1e3 * uSceneSize);
        normal = probeTexel(uProbeNormal, probe, direction).xyz;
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
    vec2 turn = vec2(cos(uStepAngle), sin(uStepAngle));

    float t = search.clearTo;
    bool behind = false;
    // The point is drawn a little toward the probe, so that the surface it starts on does not hide it.
    bool clear = !isBehindSurface(probe, (ray.origin + t * ray.direction) * (1.0 - 3.0 * TEXEL));
    while (t < search.hitAt) {
        float before = t;
        bool enters = false;
        while (t < search.hitAt && !enters) {
            before = t;
            heading = heading.x * turn + heading.y * vec2(-turn.y, turn.x);
            t = min(closest + miss * heading.y / max(heading.x, 1e-9), search.hitAt);
            bool wasBehind = behind;
            behind = isBehindSurface(probe, ray.origin + t * ray.direction);
            enters = behind && !wasBehind;
            REPEAT_IF(t < search.hitAt && !enters);
        }
        if (clear) search.clearTo = enters ? before : t;
        // In a corner, the crossing may fall in a texel of the surface that the ray leaves; the step's end does not.
        float hit = min(hitNear(crossingIn(vec2(before, t), probe, ray), probe, ray), hitNear(t, probe, ray));
        if (enters && hit < search.hitAt) {
            search.hitAt = hit;
            search.probe = index;
            if (clear) search.clearTo = hit;
        }
        clear = false;
        REPEAT_IF(t < search.hitAt);
    }
    if (!behind && t > search.hitAt - 1e-6 * uSceneSize && search.probe < 0) search.skyProbe = index;
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    Search search = Search(0.0, 100.0 * uSceneSize, -1, -1);
    for (int i = 0; i < PROBE_COUNT && search.clearTo < search.hitAt; ++i) {
        searchProbe(i, ray, search);
        REPEAT_IF(i + 1 < PROBE_COUNT && search.clearTo < search.hitAt);
    }
    countRay();

    // A hit that a probe in another room found counts only if nothing is known to block the way to it.
    Probe probe = probeAt(search.probe >= 0 ? search.probe : max(search.skyProbe, 0));
    bool sameRoom = minOf(min(ray.origin - probe.boxMin, probe.boxMax - ray.origin).xz) > -0.01 * uSceneSize;
    if (max(search.probe, search.skyProbe) < 0 || (!sameRoom && search.clearTo < search.hitAt)) return false;

    vec3 direction = ray.origin + search.hitAt * ray.direction - probe.position;
    vec4 normal = probeTexel(uProbeSmoothNormal, probe, direction);
    float roughness = probeTexel(uProbeNormal, probe, direction).a;
    if (search.probe >= 0) {
        answerWithHit(probeTexel(uProbeColor, probe, direction).rgb, probeTexel(uProbeSpecular, probe, direction).rgb,
                      Surfel(unit(normal.xyz), roughness, search.hitAt), 1.0);
    } else {
        answer(filteredRadiance(probe.index, ray.direction, ray.spread), uSceneSize);
    }
    return true;
}
