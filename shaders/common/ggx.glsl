// GGX with height-correlated Smith masking and single scattering. Alpha is roughness squared.

#include "common/math.glsl"

float schlickWeight(float cosine) {
    float away = saturate(1.0 - cosine);
    return square(square(away)) * away;
}

float smithRoot(float cosine, float alpha) { return sqrt(mix(cosine * cosine, 1.0, alpha * alpha)); }

// G2 / (4 n.v n.l)
float ggxVisibility(float nDotV, float nDotL, float alpha) {
    return 0.5 / max(nDotL * smithRoot(nDotV, alpha) + nDotV * smithRoot(nDotL, alpha), 1e-9);
}

// A microfacet normal, in proportion to how much of it `view` sees (Dupuy and Benyoub 2023). Tangent space.
vec3 sampleVisibleNormal(vec3 view, vec2 alpha, vec2 random) {
    vec3 stretched = normalize(vec3(view.xy * alpha, view.z));
    float z = (1.0 - random.y) * (1.0 + stretched.z) - stretched.z;
    float turn = 2.0 * PI * random.x;
    vec3 halfway = stretched + vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(turn), sin(turn)), z);
    return unit(vec3(halfway.xy * alpha, max(halfway.z, 1e-6)));
}

vec3 sampleVisibleNormal(vec3 view, float alpha, vec2 random) { return sampleVisibleNormal(view, vec2(alpha), random); }

// The density, per solid angle, of the ray that such a sample reflects. The sine comes from a cross product, since
// 1 - cos^2 has too few digits for a narrow lobe.
float visibleNormalDensity(vec3 normal, vec3 halfway, float nDotV, float alpha) {
    vec3 tilt = cross(normal, halfway);
    float facets = square(alpha / max(square(dot(normal, halfway) * alpha) + dot(tilt, tilt), 1e-12)) / PI;
    return 0.5 * facets / (nDotV + smithRoot(nDotV, alpha));
}

// BRDF x cosine / density of such a sample, without Fresnel: G2 / G1.
float visibleNormalWeight(float nDotV, float nDotL, float alpha) {
    nDotL = max(nDotL, 0.0);
    return 2.0 * nDotL * (nDotV + smithRoot(nDotV, alpha)) * ggxVisibility(nDotV, nDotL, alpha);
}
