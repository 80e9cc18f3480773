// Reads a mirror's image through a ray's cone; see core/reflections/mirror/image_pyramid.hpp.

#include "common/view.glsl"

const float FINEST_BLUR = 1.3;  // The standard deviation of the pyramid's first level, in pixels.

uniform sampler2D uImagePyramid;

// A Gaussian with `sigma` pixels along `axis`, and `squeeze` times as many across it. `sharp` stands in where the
// blur is finer than the pyramid, and where that holds nothing.
vec3 blurredImage(vec3 sharp, vec2 pixel, vec2 axis, float sigma, float squeeze) {
    // Three taps give the length that the level's own blur lacks.
    float ofLevel = max(sigma * max(squeeze, 0.55), FINEST_BLUR);
    vec2 apart = axis * sqrt(1.8 * max(square(sigma) - square(ofLevel), 0.0)) / uViewSize;
    float level = log2(ofLevel / FINEST_BLUR);
    vec2 uv = pixel / uViewSize;
    vec4 sum = 1.6 * textureLod(uImagePyramid, uv, level) + textureLod(uImagePyramid, uv - apart, level) +
               textureLod(uImagePyramid, uv + apart, level);
    return mix(sharp, sum.rgb / max(sum.a, 1e-4), saturate(sigma / FINEST_BLUR) * saturate(sum.a - 0.5));
}
