// Writes ray states into the depth buffer.

#include "reflections/ray.glsl"

#define FROM_SPECULAR 0
#define FROM_THROUGHPUT 1

uniform sampler2D uSource;

in vec2 vUv;

void main() {
    vec4 texel = fetch(uSource, vUv);
#if SOURCE == FROM_SPECULAR
    if (maxOf(texel.rgb) <= 0.0) discard;
#elif SOURCE == FROM_THROUGHPUT
    if (unpackState(texel) == NO_RAY) discard;
    gl_FragDepth = unpackState(texel);
#else
    if (texel.a < 0.998) discard;  // Not yet answered with full confidence.
#endif
}
