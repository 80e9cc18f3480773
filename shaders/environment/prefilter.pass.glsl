// Convolves a cube face with a GGX lobe seen head-on (Karis 2013).

#define CUBE_OUTPUT

#include "common/cube.glsl"
#include "common/pixel_pass.glsl"
#include "common/ggx.glsl"
#include "common/random.glsl"

uniform samplerCubeArray uSource;
uniform float uSourceLevel;
uniform float uAlpha;
uniform int uTaps;

bool shadePixel() {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    mat3 frame = frameAround(normalize(cubeDirection(pixelLayer % 6, pixelUv)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < uTaps; ++i) {
        vec3 toLight = reflect(-UP, sampleVisibleNormal(UP, uAlpha, hammersley(i, uTaps)));
        sum += max(toLight.z, 0.0) * vec4(textureLod(uSource, vec4(frame * toLight, pixelLayer / 6), uSourceLevel).rgb, 1.0);
    }
    outputs[0] = sum / sum.a;
    return true;
}
