// Screen-space reflections in their plainest form: even steps across the picture, then a bisection.
//
//     reflectlab compare scenes/gallery.toml -m methods/simple-ssr.glsl+baked-probe -m ssr+baked-probe -o out
//
// Each uniform is an option, as in -m methods/simple-ssr.glsl:steps=128. `tune` tries the values after "tune:".

uniform int steps = 64;          // The most steps along a ray. tune: 16 32 64 128
uniform int refinements = 5;     // Bisections of the step that hit. tune: 0 3 5
uniform float thickness = 0.02;  // Assumed behind each surface, as a share of the scene's size. tune: 0.01 0.02 0.04

// A point of the ray, as its place in the picture (xy) and its depth (z). Even steps in `t` are even on the screen,
// where it is the reciprocal of depth that changes evenly.
vec3 along(vec3 start, vec3 end, float t) {
    float depth = isOrthographic() ? mix(start.z, end.z, t) : 1.0 / mix(1.0 / start.z, 1.0 / end.z, t);
    return vec3(mix(start.xy, end.xy, t), depth);
}

// The first surface's depth is that of the pixel's centre, so a ray must be well behind it to count.
bool isBehindSurface(vec3 point) { return point.z > depthAt(point.xy) + 2.0 * pixelWidthAt(point.z); }

// The renderer calls this for each ray that no earlier method of the chain has answered.
Answer reflection(Ray ray) {
    // The ray ends where it leaves the scene or, if it comes toward the camera, just short of that.
    vec3 start = toScreen(ray.origin);
    float approach = dot(ray.direction, cameraToWorld()[2].xyz);
    float reach = min(sceneSize(), approach > 0.0 ? 0.99 * (start.z - nearDepth()) / approach : sceneSize());
    vec3 end = toScreen(ray.origin + reach * ray.direction);

    // All the steps are spent on the part that is in the picture.
    vec2 edge = step(start.xy, end.xy);
    vec2 toEdge = abs(edge - start.xy) / max(abs(end.xy - start.xy), 1e-6);
    float stride = min(min(toEdge.x, toEdge.y), 1.0) / float(steps);

    for (int i = 1; i <= steps; ++i) {
        countStep();  // Reports count these, and `check --work` gates on them.
        float behind = stride * float(i);
        if (!isBehindSurface(along(start, end, behind))) continue;

        float before = behind - stride;
        for (int j = 0; j < refinements; ++j) {
            float middle = 0.5 * (before + behind);
            if (isBehindSurface(along(start, end, middle))) behind = middle; else before = middle;
        }
        vec3 hit = along(start, end, behind);
        if (hit.z > depthAt(hit.xy) + thickness * sceneSize()) continue;  // The ray passes behind this object.
        if (dot(frontAt(hit.xy).normal, ray.direction) < 0.0) return answerFromFront(ray, hit.xy);
    }
    return noAnswer();  // The next method gets the ray.
}
