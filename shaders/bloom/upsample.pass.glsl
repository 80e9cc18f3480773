// Mixes one level of the bloom with the coarser ones, which a tent filter enlarges.

#include "common/pixel_pass.glsl"

uniform sampler2D uOwn, uCoarser;
uniform float uCoarserShare;

bool shadePixel() {
    vec4 coarser = vec4(0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 offset = vec2(i % 3, i / 3) - 1.0;
        vec2 weights = 0.5 - 0.25 * abs(offset);
        coarser += weights.x * weights.y * textureLod(uCoarser, pixelUv + 2.0 * offset * uUvPerPixel, 0.0);
    }
    outputs[0] = mix(textureLod(uOwn, pixelUv, 0.0), coarser, uCoarserShare);
    return true;
}
