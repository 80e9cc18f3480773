// Turns each ray's record into an answer.

#include "reflections/answer.glsl"
#include "reflections/screen/slabs.glsl"
#include "reflections/ssr/record.glsl"

uniform sampler2D uOwnRecords, uSharedRecords;
uniform sampler2D uFrontColor, uFrontSpecular, uBackColor, uBackSpecular;

// The edge-aware upsample: of the four rays around, the one that began nearest to this one in the world.
vec4 nearestSharedRecord(Ray ray) {
    vec2 size = ceil(0.5 * uRaysSize);
    vec4 best = vec4(NOT_TRACED);
    float least = square(32.0 * pixelWidthAt(depthOf(ray.origin)));
    for (int i = 0; i < 4; ++i) {
        vec2 cell = min(floor(0.5 * pixelCenter) + vec2(i & 1, i >> 1), size - 1.0);
        vec4 record = fetch(uSharedRecords, (cell + 0.5) / size);
        vec3 apart = fetch(uRays, sharedRayUv(cell)).xyz - ray.origin;
        bool better = record.w != NOT_TRACED && dot(apart, apart) < least;
        best = better ? record : best;
        least = better ? dot(apart, apart) : least;
    }
    return best;
}

vec4 recordFor(Ray ray) {
#if SHARED_RAYS && FULL_RAYS
    return sharesRay(pixelUv) ? nearestSharedRecord(ray) : fetch(uOwnRecords, pixelUv);
#elif SHARED_RAYS
    return nearestSharedRecord(ray);
#else
    return fetch(uOwnRecords, pixelUv);
#endif
}

float fadeOver(float band, float remaining) { return band > 0.0 ? saturate(remaining / band) : 1.0; }

// The fades that engines use to hide where SSR gives out. All are off by default.
float confidenceOf(Ray ray, vec4 record, float rayLength) {
    float facing = abs(dot(ray.direction, towardViewer(ray.origin)));
    float onScreen = clamp(distance(toScreen(ray.origin).xy, record.xy), 1e-6, 1.0 - 1e-6);
    return (OPT_SSR_FADE_IN > 0.0 ? pow(onScreen, OPT_SSR_FADE_IN) : 1.0) *
           (OPT_SSR_FADE_OUT > 0.0 ? pow(1.0 - onScreen, OPT_SSR_FADE_OUT) : 1.0) *
           fadeOver(OPT_SSR_EDGE_FADE, minOf(min(record.xy, 1.0 - record.xy))) *
           fadeOver(OPT_SSR_DISTANCE_FADE, uMaxDistance - rayLength) * fadeOver(OPT_SSR_STEP_FADE, 1.0 - record.z) *
           (OPT_SSR_FRESNEL_FADE > 0.0 ? mix(1.0, pow(max(facing, 1e-6), OPT_SSR_FRESNEL_POWER), OPT_SSR_FRESNEL_FADE) : 1.0);
}

vec4 layerValue(sampler2D front, sampler2D back, bool isBack, vec2 uv) {
    return OPT_SSR_BACKFACES_SHADED != 0 && isBack ? textureLod(back, uv, 0.0) : textureLod(front, uv, 0.0);
}

// Whether the four texels that a bilinear read mixes all lie at about this depth.
bool isOneSurface(bool isBack, vec2 uv, float depth) {
    vec4 apart = abs((isBack ? textureGather(uBackSurface, uv, 0) : textureGather(uFrontSurface, uv, 0)) - depth);
    return maxOf(max(apart.xy, apart.zw)) < 24.0 * pixelWidthAt(depth);
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    vec4 record = recordFor(ray);
    if (record.w != HIT_FRONT && record.w != HIT_BACK) return false;

    bool isBack = OPT_SSR_BACKFACES_SHADED != 0 && record.w == HIT_BACK;
    Surfel hit = unpackSurfel(isBack ? fetch(uBackSurface, record.xy) : fetch(uFrontSurface, record.xy));
    vec3 point = positionAt(record.xy, hit.depth);
    float pixel = pixelWidthAt(hit.depth);

    // The hit pixel's plane places the hit between pixels, unless that lands too far off to trust.
    float onPlane = distanceToPlane(ray, point, hit.normal);
    vec2 refined = toScreen(ray.origin + onPlane * ray.direction).xy;
    bool trusted = maxOf(abs(refined - record.xy) * uViewSize) < (SHARED_RAYS != 0 ? 3.0 : 2.0);
    vec2 uv = trusted && isOneSurface(isBack, refined, hit.depth) ? refined : record.xy;
    hit.depth = max((trusted ? onPlane : distance(point, ray.origin)) - 0.5 * pixel, 0.1 * pixel);

    answerWithHit(OPT_SSR_MULTIPLIER * layerValue(uFrontColor, uBackColor, isBack, uv).rgb,
                  vec4(vec3(OPT_SSR_MULTIPLIER), 1.0) * layerValue(uFrontSpecular, uBackSpecular, isBack, uv), hit,
                  confidenceOf(ray, record, hit.depth));
    if (OPT_SSR_BLEND_ADDITIVE != 0) outputs[ANSWER] = vec4(outputs[ANSWER].rgb, 0.0);
    return true;
}
