#include "common/math.glsl"

// Khronos PBR Neutral: colours up to 0.76 keep their hue and saturation; brighter ones roll off toward white.
vec3 pbrNeutral(vec3 color) {
    const float KNEE = 0.76, DESATURATION = 0.15;
    float darkest = minOf(color);
    color -= darkest < 0.08 ? darkest - 6.25 * square(darkest) : 0.04;
    float peak = maxOf(color);
    if (peak <= KNEE) return color;
    float compressed = 1.0 - square(1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(compressed), color * compressed / peak, 1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

// Narkowicz's fit of the ACES curve.
vec3 acesFit(vec3 color) {
    color *= 0.6;
    return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

vec3 toneCurve(vec3 color) {
    if (OPT_TONEMAP_NEUTRAL != 0) return pbrNeutral(color);
    if (OPT_TONEMAP_ACES != 0) return acesFit(color);
    if (OPT_TONEMAP_LUMINANCE != 0) return color / (1.0 + luminance(color));
    return color;
}

vec3 toneMap(vec3 color) { return clamp(toneCurve(color), 0.0, 1.0); }

vec3 encodeSrgb(vec3 linear) {
    vec3 curved = 1.055 * pow(max(linear, 1e-4), vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * linear, curved, greaterThan(linear, vec3(0.0031308)));
}
