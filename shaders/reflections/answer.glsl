// What a method writes for its ray. To leave the ray to the next method, discard.

#include "reflections/ray.glsl"

in vec2 vUv;

layout(location = 0) out vec4 oRadiance;
layout(location = 1) out vec4 oHitSpecular;
layout(location = 2) out vec4 oHitSurface;

// `radiance` lacks the hit's own reflection, which the next bounce finds and multiplies by `specular`.
void answerWithHit(vec3 radiance, vec3 specular, Surfel hit, float confidence) {
    oRadiance = vec4(radiance, 1.0) * confidence;
    oHitSpecular = vec4(specular, 1.0) * confidence;
    oHitSurface = packSurfel(hit);
}

// `radiance` is complete. `rayLength` is 0 if unknown.
void answer(vec3 radiance, float rayLength) {
    answerWithHit(radiance, vec3(0.0), Surfel(vec3(0.0, 1.0, 0.0), 1.0, rayLength), 1.0);
}
