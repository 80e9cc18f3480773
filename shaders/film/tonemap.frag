// From linear radiance to sRGB-encoded display values.

#include "film/tone_curves.glsl"
#include "reflections/composite.glsl"

uniform float uScale;

in vec2 vUv;

layout(location = 0) out vec4 oDisplay;

void main() { oDisplay = vec4(encodeSrgb(toneMap(composite(vUv) * uScale)), 1.0); }
