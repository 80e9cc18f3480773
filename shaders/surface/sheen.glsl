// The sheen of cloth, as KHR_materials_sheen has it (Estevez and Kulla 2017).

#include "common/math.glsl"

float sheenFit(float x, float alpha) {
    float smoothness = square(1.0 - alpha);
    vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return fit.x / (1.0 + fit.y * pow(max(x, 1e-6), fit.z)) + fit.w * x + mix(-4.32054, -4.85967, smoothness);
}

float sheenLambda(float cosine, float alpha) {
    float fit = sheenFit(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? fit : 2.0 * sheenFit(0.5, alpha) - fit);
}

// BRDF x cosine, for a white sheen.
float sheenReflectance(float nDotV, float nDotL, float nDotH, float roughness) {
    float alpha = max(square(roughness), 0.02);  // A thinner rim would fall between the albedo table's samples.
    float distribution = (2.0 + 1.0 / alpha) * pow(max(1.0 - nDotH * nDotH, 1e-6), 0.5 / alpha) / (2.0 * PI);
    float masking = 1.0 / (1.0 + sheenLambda(nDotV, alpha) + sheenLambda(nDotL, alpha));
    return nDotL > 0.0 ? distribution * masking / (4.0 * nDotV) : 0.0;
}
