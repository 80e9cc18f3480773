// Answers each ray by a lookup.

#include "common/pixel_lookup.glsl"
#include "reflections/answer.glsl"

void main() { answer(lookUpOverPixel(rayAt(vUv)), 0.0); }
