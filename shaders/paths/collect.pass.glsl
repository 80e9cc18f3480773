// The light that one step of each path has found: what it hit, and what its shadow rays let through.

#include "common/math.glsl"
#include "common/pixel_pass.glsl"

uniform sampler2D uFound, uLight, uLightShare, uPunctual, uPunctualShare;

bool shadePixel() {
    vec3 radiance = fetch(uFound, pixelUv).rgb;
    if (LIGHT_SHADOWS != 0) radiance += fetch(uLight, pixelUv).rgb * fetch(uLightShare, pixelUv).rgb;
    if (PUNCTUAL_SHADOWS != 0) radiance += fetch(uPunctual, pixelUv).rgb * fetch(uPunctualShare, pixelUv).rgb;
    outputs[0] = vec4(all(lessThan(radiance, vec3(HUGE))) ? radiance : vec3(0.0), 0.0);
    return true;
}
