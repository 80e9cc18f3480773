// Marks the pixels whose reflection is strong and sharp enough to make out.

#include "common/gbuffer.glsl"

uniform sampler2D uSpecular, uSurface;

in vec2 vUv;

layout(location = 0) out float oMask;

void main() {
    if (maxOf(fetch(uSpecular, vUv).rgb) < 0.02 || surfelAt(uSurface, vUv).roughness > 0.501) discard;
    oMask = 1.0;
}
