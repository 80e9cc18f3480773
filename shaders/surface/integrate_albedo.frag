// Makes the table of common/specular_albedo.glsl.

#include "common/fresnel.glsl"
#include "common/random.glsl"
#include "common/specular_albedo.glsl"
#include "surface/sheen.glsl"

const int SAMPLES = 512;

layout(location = 0) out vec4 oAlbedo;

float cosineOfFresnel(float fresnel) {
    float cosine = 0.5;
    for (int i = 2; i < 14; ++i) cosine += exp2(-float(i)) * sign(dielectricFresnel(cosine, TYPICAL_IOR) - fresnel);
    return cosine;
}

float sheenAlbedo(vec3 view, float roughness) {
    float sum = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        vec2 point = hammersley(i, SAMPLES);
        vec3 light = vec3(sqrt(1.0 - square(point.y)) * vec2(cos(PI * point.x), sin(PI * point.x)), point.y);
        sum += sheenReflectance(view.z, light.z, unit(view + light).z, roughness);
    }
    return 2.0 * PI * sum / float(SAMPLES);
}

void main() {
    vec2 coordinates = floor(gl_FragCoord.xy) / (ALBEDO_TABLE_SIZE - 1.0);
    float nDotV = max(square(coordinates.x), 1e-3);
    float alpha = square(coordinates.y);
    vec3 view = vec3(sqrt(1.0 - nDotV * nDotV), 0.0, nDotV);

    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec3 halfway = sampleVisibleNormal(view, alpha, hammersley(i, SAMPLES));
        float cosine = dot(view, halfway), fresnel = schlickWeight(cosine);
        sum += visibleNormalWeight(nDotV, reflect(-view, halfway).z, alpha) *
               vec3(1.0 - fresnel, fresnel, dielectricFresnel(cosine, TYPICAL_IOR));
    }
    // Head-on, Fresnel's curve is too flat to invert, and a smooth lobe's cosine is known.
    float typical = mix(nDotV, cosineOfFresnel(sum.z / (sum.x + sum.y)), saturate(alpha * 200.0));
    oAlbedo = vec4(sum.xy / float(SAMPLES), typical, SHEEN != 0 ? sheenAlbedo(view, coordinates.y) : 0.0);
}
