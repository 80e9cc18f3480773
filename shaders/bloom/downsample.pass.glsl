// Halves an image. Four bilinear taps make a tent over 4x4 texels, which keeps a small, moving light from flickering.

#include "common/pixel_pass.glsl"

uniform sampler2D uFiner;

bool shadePixel() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) sum += textureLod(uFiner, pixelUv + (vec2(i & 1, i >> 1) - 0.5) * 0.75 * uUvPerPixel, 0.0);
    outputs[0] = 0.25 * sum;
    return true;
}
