// The end of a chain of effects: tone-maps unless the chain has, and encodes as sRGB.

#include "film/tone_curves.glsl"

uniform sampler2D uColor;

in vec2 vUv;

layout(location = 0) out vec4 oDisplay;

void main() {
    vec3 color = fetch(uColor, vUv).rgb;
    oDisplay = vec4(encodeSrgb(TONE_MAPPED != 0 ? min(color, 1.0) : toneMap(color)), 1.0);
}
