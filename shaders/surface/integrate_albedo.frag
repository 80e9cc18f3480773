// Makes the table of common/specular_albedo.glsl.

#include "common/ggx.glsl"
#include "common/random.glsl"
#include "common/specular_albedo.glsl"

layout(location = 0) out vec2 oAlbedo;

void main() {
    const int SAMPLES = 512;
    vec2 coordinates = floor(gl_FragCoord.xy) / (ALBEDO_TABLE_SIZE - 1.0);
    float nDotV = max(square(coordinates.x), 1e-3);
    float alpha = square(coordinates.y);
    vec3 view = vec3(sqrt(1.0 - nDotV * nDotV), 0.0, nDotV);

    vec2 sum = vec2(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec3 halfway = sampleVisibleNormal(view, alpha, hammersley(i, SAMPLES));
        float fresnel = schlickWeight(dot(view, halfway));
        sum += visibleNormalWeight(nDotV, reflect(-view, halfway).z, alpha) * vec2(1.0 - fresnel, fresnel);
    }
    oAlbedo = sum / float(SAMPLES);
}
