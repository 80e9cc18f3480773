#include "reflections/composite.glsl"

uniform float uWeight;

in vec2 vUv;

layout(location = 0) out vec4 oRadiance;

void main() { oRadiance = vec4(composite(vUv) * uWeight, 1.0); }
