// Halves a cube face. Four bilinear taps make a tent over 4x4 texels, which reaches over the face's edges.

#define CUBE_OUTPUT

#include "common/cube.glsl"
#include "common/pixel_pass.glsl"

uniform samplerCubeArray uSource;
uniform float uSourceLevel;

bool shadePixel() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 uv = pixelUv + (vec2(i & 1, i >> 1) - 0.5) * 0.75 * uUvPerPixel;
        sum += 0.25 * textureLod(uSource, vec4(cubeDirection(pixelLayer % 6, uv), pixelLayer / 6), uSourceLevel);
    }
    outputs[0] = sum;
    return true;
}
