// Finds the share of light that gets along each ray in a batch.

#include "common/pixel_pass.glsl"
#include "tracing/transmittance.glsl"

uniform sampler2D uOrigins, uDirections;

bool shadePixel() {
    outputs[0] = vec4(transmittanceAlong(fetch(uOrigins, pixelUv), fetch(uDirections, pixelUv), BLOCKERS), 0.0);
    return true;
}
