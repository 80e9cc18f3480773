#include "film/tone_curves.glsl"

vec3 effect(vec2 uv) { return toneMap(colorAt(uv)); }
