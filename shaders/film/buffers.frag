// The colour, normal and depth that the first effect reads.

#include "common/gbuffer.glsl"
#include "reflections/composite.glsl"

uniform sampler2D uSurface;
uniform float uWeight;

in vec2 vUv;

layout(location = 0) out vec4 oColor;
layout(location = 1) out vec4 oSurface;

void main() {
    Surfel surfel = surfelAt(uSurface, vUv);
    oColor = vec4(composite(vUv) * uWeight, 1.0);
    oSurface = surfel.depth < NO_DEPTH ? vec4(surfel.normal, surfel.depth) : vec4(vec3(0.0), NO_DEPTH);
}
