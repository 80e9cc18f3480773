// Unpacks surfaces for AOVs and dumps.

#include "common/gbuffer.glsl"

uniform sampler2D uSurface;

in vec2 vUv;

layout(location = 0) out vec4 oValues;
layout(location = 1) out vec4 oNormal;

void main() {
    Surfel surfel = surfelAt(uSurface, vUv);
    oValues = vec4(toOctahedral(surfel.normal), surfel.roughness, surfel.depth > 2.0 * SHORTEST_DEPTH ? surfel.depth : 0.0);
    oNormal = vec4(surfel.depth < NO_DEPTH ? surfel.normal : vec3(0.0), 1.0);
}
