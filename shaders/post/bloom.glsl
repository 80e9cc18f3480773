// Moves a share of the light into a glow around it. There is no threshold, so only what is very bright shows one.

uniform float strength;
uniform float radius;  // It is core/post/bloom.cpp that spreads the light this far.

vec3 effect(vec2 uv) { return mix(colorAt(uv), textureLod(rlSpreadColor, uv, 0.0).rgb, strength); }
