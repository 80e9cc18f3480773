// Blends a denoised reflection with the frames before.

#include "common/gbuffer.glsl"
#include "common/pixel_pass.glsl"
#include "common/view.glsl"

const float MOST_FRAMES = 12.0;
const int NEIGHBOURS = 12;

uniform sampler2D uSpecular, uSurface, uPixelsPerRadian, uShape;
uniform sampler2D uNoisy, uSignal;  // This frame's, before and after the spatial filter.
uniform sampler2D uHistory, uHistorySurface, uMotion;
uniform vec4 uPixelLimits;
uniform mat4 uWorldToHistory;
uniform vec4 uHistoryViewer;

// What this frame's rays tell about a pixel, from those around it.
struct Neighbourhood {
    vec3 noise;       // The standard error of the filtered signal.
    float rayLength;  // Of the nearer hits, whose outlines are what shows.
};

float rayLengthAt(vec2 uv, float depth) {
    float pixelsPerRadian = fetch(uPixelsPerRadian, uv).r;
    return pixelsPerRadian * pixelWidthAt(depth) / max(1.0 - pixelsPerRadian * uPixelWidth.y, 0.01);
}

Neighbourhood surveyAround(Surfel surfel) {
    vec4 shape = fetch(uShape, pixelUv);
    // The rays spread further than the filter does, and an object shows wherever any of them meet it.
    vec2 radii = max(shape.zw * vec2(1.5, 6.0), vec2(2.0, 6.0));
    vec3 squares = vec3(0.0);
    vec2 lengths = vec2(0.0);
    float count = 0.0;
    for (int i = 0; i < NEIGHBOURS; ++i) {
        float turn = 2.39996 * float(i);
        vec2 offset = sqrt(float(i) / float(NEIGHBOURS)) * radii * vec2(cos(turn), sin(turn));
        vec2 pixel = floor(pixelCenter + offset.x * shape.xy + offset.y * vec2(-shape.y, shape.x)) + 0.5;
        vec2 uv = clamp(pixel, uPixelLimits.xy, uPixelLimits.zw) / uViewSize;
        vec4 noisy = fetch(uNoisy, uv);
        Surfel there = surfelAt(uSurface, uv);
        if (noisy.a <= 0.0 || dot(there.normal, surfel.normal) < 0.8) continue;
        vec3 residual = noisy.rgb - noisy.a * fetch(uSignal, uv).rgb;
        squares += residual * residual;
        count += 1.0;
        float rayLength = rayLengthAt(uv, there.depth);
        lengths += vec2(rayLength, 1.0) / square(square(rayLength / surfel.depth + 0.1));
    }
    float raysInFilter = 1.0 + 2.0 * PI * shape.z * shape.w;
    return Neighbourhood(sqrt(squares / (max(count, 1.0) * raysInFilter)), lengths.x / max(lengths.y, 1e-30));
}

// The way back to where a point of a moving object was. `reach` is how far behind the object's front it may lie.
vec3 motionAt(vec3 point, float reach) {
#if OBJECTS_MOVE
    vec2 uv = toScreen(point).xy;
    vec4 motion = fetch(uMotion, uv);
    float depth = depthOf(point);
    // A static surface that lies nearer to the point is more likely the one that it is on.
    float apart = min(abs(depth - surfaceDepthAt(uSurface, uv)) + 0.01 * depth, reach * depth);
    bool found = depth > uNear && uv == clamp(uv, 0.0, 1.0) && motion.w > 0.0 && abs(depth - motion.w) < apart;
    return found ? motion.xyz : vec3(0.0);
#else
    return vec3(0.0);
#endif
}

// In radians for each scene unit. Of two neighbours the more alike counts, since the other may lie past an edge.
float curvatureAt(Surfel surfel) {
    vec2 turns;
    for (int axis = 0; axis < 2; ++axis) {
        vec2 offset = vec2(1 - axis, axis) / uViewSize;
        turns[axis] = min(distance(surfelAt(uSurface, pixelUv - offset).normal, surfel.normal),
                          distance(surfelAt(uSurface, pixelUv + offset).normal, surfel.normal));
    }
    return maxOf(turns) / pixelWidthAt(surfel.depth);
}

// The same for whatever moves within the lobe, where that meets the nearer hits.
vec3 motionOfHits(vec3 position, Surfel surfel, float rayLength) {
    vec3 direction = reflect(-towardViewer(position), surfel.normal);
    vec3 across = unit(cross(direction, surfel.normal)) * (2.0 * square(surfel.roughness));
    vec3 motion = vec3(0.0);
    for (int i = 0; OBJECTS_MOVE != 0 && i < 7 && motion == vec3(0.0); ++i) {
        float aside = float((i + 1) / 2) * (i % 2 == 0 ? 0.4 : -0.4);
        motion = motionAt(position + rayLength * (direction + aside * across), 0.15);
    }
    return motion;
}

// Where the reflection's image was in the frame before. It lies behind the surface, as far as the hit lies before it,
// or nearer if the surface curves.
vec3 formerImage(vec3 position, Surfel surfel, Neighbourhood around, vec3 ownMotion) {
    vec3 away = -towardViewer(position);
    vec3 hitMotion = motionOfHits(position, surfel, around.rayLength) - ownMotion;
    float magnification = 1.0 / (1.0 + 2.0 * curvatureAt(surfel) * around.rayLength);
    return position + ownMotion + magnification * (around.rayLength * away + reflect(hitMotion, surfel.normal));
}

// Whether the frame before showed the same reflector there.
bool showedReflector(vec2 uv, vec3 position, Surfel surfel) {
    Surfel before = surfelAt(uHistorySurface, uv);
    // The pixel's own point may have been elsewhere on the plane, so only the plane is compared.
    vec4 projected = uWorldToHistory * vec4(position, 1.0);
    float depth = isOrthographic() ? -projected.z : projected.w;
    float slide = length((projected.xy / projected.w - uv) * uViewSize);
    float slant = max(abs(dot(surfel.normal, unit(uHistoryViewer.xyz - position * uHistoryViewer.w))), 0.05);
    return dot(before.normal, surfel.normal) > 0.9 && abs(before.roughness - surfel.roughness) < 0.1 &&
           abs(before.depth - depth) < (3.0 + slide) * pixelWidthAt(depth) / slant;
}

// Catmull-Rom, in five bilinear taps, since a plain bilinear read would blur the history a little more in each frame.
vec4 historyAt(vec2 uv) {
    vec2 center = floor(uv * uViewSize - 0.5) + 0.5, f = uv * uViewSize - center;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f), after = -0.5 * f * f * (1.0 - f), middle = 1.0 - before - after;
    vec2 inner = center + f * (0.5 + f * (2.0 - 1.5 * f)) / middle;
    vec3 taps[5] = vec3[](vec3(inner, middle.x * middle.y), vec3(center.x - 1.0, inner.y, before.x * middle.y),
                          vec3(center.x + 2.0, inner.y, after.x * middle.y), vec3(inner.x, center.y - 1.0, middle.x * before.y),
                          vec3(inner.x, center.y + 2.0, middle.x * after.y));
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int i = 0; i < 5; ++i) {
        sum += taps[i].z * textureLod(uHistory, taps[i].xy / uViewSize, 0.0);
        weights += taps[i].z;
    }
    return max(sum / weights, 0.0);
}

bool shadePixel() {
    Surfel surfel = surfelAt(uSurface, pixelUv);
    if (surfel.depth == NO_DEPTH || maxOf(fetch(uSpecular, pixelUv).rgb) <= 0.0) return false;
    vec3 now = fetch(uSignal, pixelUv).rgb;
    vec3 position = positionAt(pixelUv, surfel.depth);
    Neighbourhood around = surveyAround(surfel);
    vec3 ownMotion = motionAt(position, 0.01);
    vec4 before = uWorldToHistory * vec4(formerImage(position, surfel, around, ownMotion), 1.0);
    vec2 uv = clamp(before.xy / max(before.w, 1e-20), -1.0, 2.0);
    bool known = uv == clamp(uv, 0.0, 1.0) && surfel.roughness > SMOOTH_ROUGHNESS &&
                 showedReflector(uv, position + ownMotion, surfel);
    vec4 history = known ? historyAt(uv) : vec4(0.0);

    // What lies further from this frame than its noise explains is stale, and the more so, the less of it is kept.
    vec3 reach = 1.2 * around.noise;
    vec3 kept = clamp(history.rgb, now - reach, now + reach);
    float staleness = maxOf(abs(history.rgb - kept)) / max(maxOf(reach), 1e-20);
    float frames = min(history.a, MOST_FRAMES - 1.0) / (1.0 + square(min(staleness, 1e3)));
    outputs[0] = vec4(mix(kept, now, 1.0 / (frames + 1.0)), frames + 1.0);
    return true;
}
