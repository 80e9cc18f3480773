// What a method writes for its ray. Its `shadePixel` returns false to leave the ray to the next method.

#define OUTPUT_COUNT 3

#include "common/pixel_pass.glsl"
#include "reflections/ray.glsl"

const int ANSWER = 0, HIT_SPECULAR = 1, HIT_SURFACE = 2;  // The outputs.

// `radiance` lacks the hit's own reflection, which the next bounce finds and multiplies by `specular`.
void answerWithHit(vec3 radiance, vec3 specular, Surfel hit, float confidence) {
    outputs[ANSWER] = vec4(radiance, 1.0) * confidence;
    outputs[HIT_SPECULAR] = vec4(specular, 1.0) * confidence;
    outputs[HIT_SURFACE] = packSurfel(hit);
}

// The same for a hit in a G-buffer, whose `specular` holds the baked light in its alpha.
void answerWithHit(vec3 radiance, vec4 specular, Surfel hit, float confidence) {
    answerWithHit(radiance, specular.rgb, hit, confidence);
    outputs[HIT_SURFACE] = vec4(packSurfel(hit).xy, min(specular.a, 0.0), 0.0);
}

// `radiance` is complete. `rayLength` is 0 if unknown.
void answer(vec3 radiance, float rayLength) {
    answerWithHit(radiance, vec3(0.0), Surfel(vec3(0.0, 1.0, 0.0), 1.0, rayLength), 1.0);
}
