// Passes the texels whose path goes on.

#include "common/math.glsl"

uniform sampler2D uDirections;

in vec2 vUv;

layout(location = 0) out float oOpen;

void main() {
    if (fetch(uDirections, vUv).w <= 0.0) discard;
    oOpen = 1.0;
}
