// The environment's power in each texel of the octahedral map, its luminance there, and its radiance at the centre.

#define OUTPUT_COUNT 2

#include "common/filtered_cubes.glsl"
#include "common/pixel_pass.glsl"
#include "sampling/directions.glsl"

// The taps meet every texel of the cube. They reach into the neighbours, as the cube's bilinear filter does.
const int TAPS_ACROSS = 6;
const float TAP_REACH = 1.2;

bool shadePixel() {
    float sum = 0.0, brightest = 0.0;
    for (int i = 0; i < TAPS_ACROSS * TAPS_ACROSS; ++i) {
        vec2 offset = (vec2(i % TAPS_ACROSS, i / TAPS_ACROSS) + 0.5) / float(TAPS_ACROSS) - 0.5;
        float tap = luminance(filteredRadiance(0.0, directionOnMap(pixelUv + TAP_REACH * offset * uUvPerPixel), 0.0));
        sum += tap;
        brightest = max(brightest, tap);
    }
    // Leaning toward the brightest tap bounds the weight of a sample at the rim of a sun.
    float mean = mix(sum / float(TAPS_ACROSS * TAPS_ACROSS), brightest, 0.25);
    float solidAngle = solidAnglePerMapArea(directionOnMap(pixelUv)) * uUvPerPixel.x * uUvPerPixel.y;
    outputs[0] = vec4(mean * solidAngle, mean, 0.0, 0.0);
    outputs[1] = vec4(filteredRadiance(0.0, directionOnMap(pixelUv), 0.0), brightest);
    return true;
}
