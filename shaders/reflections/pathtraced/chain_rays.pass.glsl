// Hands the path tracer the rays that earlier methods in a chain have left.

#define OUTPUT_COUNT 2

#include "common/pixel_pass.glsl"
#include "reflections/ray.glsl"

uniform sampler2D uStates;

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    bool wanted = fetch(uStates, pixelUv).r == WANTS_TRACE;
    outputs[0] = wanted ? vec4(ray.origin, 0.0) : vec4(0.0);
    outputs[1] = wanted ? vec4(ray.direction, HUGE) : vec4(0.0);
    return true;
}
