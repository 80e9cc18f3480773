// Answers each ray by the `lookUp` that comes before this file; see core/render/lookup.hpp.

#include "reflections/answer.glsl"

void main() { answer(lookUp(rayAt(vUv)), 0.0); }
