#include "common/gbuffer.glsl"

uniform sampler2D uSurface;

in vec2 vUv;

layout(location = 0) out vec4 oNormal;

void main() {
    Surfel surfel = unpackSurfel(fetch(uSurface, vUv));
    oNormal = vec4(surfel.depth < NO_DEPTH ? surfel.normal : vec3(0.0), 1.0);
}
