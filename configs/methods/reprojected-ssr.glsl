// SSR as many engines run it: a pass traces at half size, and the hit takes its colour from the last frame, which
// gives reflections within reflections for nothing. It skips empty space with the depth pyramid.
//
//     reflectlab motion scenes/gallery.toml -m methods/reprojected-ssr.glsl+baked-probe -m ssr+baked-probe -o out

uniform int steps = 96;         // The most steps along a ray. tune: 32 64 96 192
uniform float edgeFade = 0.03;  // Confidence fades over this share of the picture. tune:

// A sampler is a buffer of the method's own, which the function of its name and "Pass" draws.
uniform sampler2D hits;  // scale: 0.5

// Where this texel's ray hit (xy), and whether it did (z).
vec4 hitsPass(vec2 uv) {
    if (!hasRay(uv)) return vec4(0.0);
    Ray ray = rayAt(uv);
    float travelled = 0.0;
    int level = 0;
    vec3 from = toScreen(ray.origin);
    float jitter = 0.5 + 0.5 * noise(0).x;  // Turns the steps' bands into grain.
    for (int i = 0; i < steps; ++i) {
        // A step spans at most one cell of this level. It doubles while the cells are empty, and halves where one is not.
        float stride = max(jitter * exp2(float(level)), 1.0) * pixelWidthAt(from.z);
        stride /= max(length(cross(ray.direction, towardViewer(ray.origin + travelled * ray.direction))), 0.1);
        vec3 to = toScreen(ray.origin + (travelled + stride) * ray.direction);
        vec2 filled = depthRangeAt(to.xy, level);
        bool meets = max(from.z, to.z) >= filled.x && min(from.z, to.z) <= filled.y;
        if (level > 0 && (meets || !isOnScreen(to))) {
            --level;
            continue;
        }
        if (!isOnScreen(to)) break;
        if (meets && dot(frontAt(to.xy).normal, ray.direction) < 0.0) return vec4(to.xy, 1.0, 0.0);
        travelled += stride;
        from = to;
        if (!meets) level = min(level + 1, 5);
    }
    return vec4(0.0);
}

Answer reflection(Ray ray) {
    // Of the four texels around this pixel, any that hit will do.
    ivec2 size = textureSize(hits, 0);
    ivec2 corner = ivec2(floor(ray.uv * vec2(size) - 0.5));
    vec4 hit = vec4(0.0);
    for (int i = 0; i < 4 && hit.z == 0.0; ++i) hit = texelFetch(hits, clamp(corner + ivec2(i & 1, i >> 1), ivec2(0), size - 1), 0);
    if (hit.z == 0.0) return noAnswer();

    // That was a neighbour's ray. Where this one meets the same surface's plane is sharper, if it lies close by.
    Surface surface = frontAt(hit.xy);
    float reach = dot(surface.position - ray.origin, surface.normal) / min(dot(ray.direction, surface.normal), -1e-6);
    vec2 own = toScreen(ray.origin + reach * ray.direction).xy;
    if (length((own - hit.xy) * pictureSize()) < 4.0) hit.xy = own;

    // The first frame has none before it, so there the chain adds the hit's own reflection, as it does for `ssr`.
    Answer answer = answerFromFront(ray, hit.xy);
    vec3 before = toLastScreen(frontAt(hit.xy).position);
    if (frameNumber() > 0 && isOnScreen(before)) answer = answerOf(lastColorAt(before.xy), answer.hitDistance);

    vec2 toEdge = min(hit.xy, 1.0 - hit.xy);
    answer.confidence = min(toEdge.x, toEdge.y) / max(edgeFade, 1e-6);
    return answer;
}
