// Answers a chain's rays with the radiance that their paths found.

#include "common/radiance.glsl"
#include "reflections/answer.glsl"

uniform sampler2D uRadiance;

bool shadePixel() {
    answer(limitRadiance(fetch(uRadiance, pixelUv).rgb), 0.0);
    return true;
}
