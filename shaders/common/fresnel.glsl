// How much of the light a smooth surface reflects. `eta` is the index beyond the surface over the index before it.

#include "common/ggx.glsl"

// The exact formula, for unpolarised light. It is 1 past the critical angle.
float dielectricFresnel(float cosine, float eta) {
    float c = clamp(cosine, 1e-4, 1.0);
    float g = sqrt(max(eta * eta - 1.0 + c * c, 0.0));
    return min(0.5 * square((g - c) / (g + c)) * (1.0 + square((c * (g + c) - 1.0) / max(c * (g - c) + 1.0, 1e-6))), 1.0);
}

float headOnFresnel(float eta) { return square((eta - 1.0) / (eta + 1.0)); }

// How far the reflectance has risen from its value head-on toward 1. An `eta` of 0 stands for Schlick's curve.
float grazingWeight(float cosine, float eta) {
    float f0 = headOnFresnel(eta);
    return eta > 0.0 ? max(dielectricFresnel(cosine, eta) - f0, 0.0) / (1.0 - f0) : schlickWeight(cosine);
}
