// Marks the pixels whose reflection is strong and sharp enough to make out.

#include "common/math.glsl"

uniform sampler2D uColor, uSpecular, uSurface;

in vec2 vUv;

layout(location = 0) out float oMask;

void main() {
    if (maxOf(fetch(uSpecular, vUv).rgb) < 0.02 || fetch(uSurface, vUv).z > 0.5) discard;
    oMask = 1.0;
}
