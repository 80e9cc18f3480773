// A lobe's width is split between random rays and the filter that follows them.

#include "common/view.glsl"

const float SIGMA_PER_ALPHA = 1.5;  // Radians, of the Gaussian that best fits a GGX lobe.
const float FILTER_REACH = 2.2;     // Standard deviations.

uniform float uFilterShare;  // Of a wide lobe: 0 without a filter, and 1 without random rays.

// A lobe only a few pixels wide is left to the filter whole, so that a near-mirror has no noise.
float filterShare(float roughness, float depth) {
    const float WIDE_LOBE = 16.0;  // Pixels.
    float widest = SIGMA_PER_ALPHA * square(roughness) * depth / pixelWidthAt(depth);
    return min(uFilterShare * max(WIDE_LOBE / max(widest, 1e-6), 1.0), 1.0);
}
