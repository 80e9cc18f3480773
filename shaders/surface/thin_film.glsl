// The colours of a thin film, as KHR_materials_iridescence has them (Belcour and Barla 2017).

#include "common/fresnel.glsl"

// What the eye sees of a spectrum that oscillates as two waves with this difference of paths do. The eye's response is
// fitted by Gaussians, whose Fourier transforms are known.
vec3 interferenceColor(float nanometres, vec3 shift) {
    const vec4 PEAK = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);  // X, Y, Z, and the second hump of X.
    const vec4 CENTER = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 VARIANCE = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 XYZ_TO_RGB = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314,
                                 0.0415560, 1.0572252);
    float phase = 2.0 * PI * nanometres * 1e-9;
    vec4 humps = PEAK * sqrt(2.0 * PI * VARIANCE) * cos(CENTER * phase + shift.xyzx) * exp(-square(phase) * VARIANCE);
    return XYZ_TO_RGB * (humps.xyz + vec3(humps.w, 0.0, 0.0)) / 1.0685e-7;
}

// The reflectance of a film over a base that would reflect `baseF0` head-on without it.
vec3 thinFilmFresnel(float cosine, vec3 baseF0, float ior, float nanometres) {
    float inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / square(ior), 0.0));
    float top = mix(headOnFresnel(ior), 1.0, schlickWeight(cosine));
    vec3 amplitude = sqrt(clamp(baseF0, 0.0, 0.9999));
    vec3 baseIor = (1.0 + amplitude) / (1.0 - amplitude);
    vec3 contrast = (baseIor - ior) / (baseIor + ior);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), schlickWeight(inside));
    vec3 shift = PI + PI * vec3(lessThan(baseIor, vec3(ior)));
    float paths = 2.0 * ior * nanometres * inside;

    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 beneath = square(1.0 - top) * bottom / (1.0 - roundTrip);
    vec3 sum = top + beneath, term = beneath - (1.0 - top);
    for (float order = 1.0; order <= 2.0; ++order) {
        term *= sqrt(roundTrip);
        sum += 2.0 * term * interferenceColor(order * paths, order * shift);
    }
    return clamp(sum, 0.0, 1.0);
}
