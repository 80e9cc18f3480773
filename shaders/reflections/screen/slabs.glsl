// See core/reflections/screen/depth_pyramid.hpp. A slab is the nearness of its front (x) and of its back (y).

#include "common/gbuffer.glsl"
#include "common/view.glsl"

const float LARGEST_CELL = 64.0;
const vec2 EMPTY_SLAB = vec2(-HUGE, HUGE);

uniform sampler2D uSlabs;
uniform vec2 uPaddedSize;
uniform vec2 uThickness;  // At most this long, and at most this share of the depth.

float thicknessAt(float depth) { return isOrthographic() ? uThickness.x : min(uThickness.x, uThickness.y * depth); }

// The first level fills the top of the texture, and the others stand in a row under it.
vec2 levelCorner(float cellsPerPixel) {
    return cellsPerPixel == 1.0 ? vec2(0.0) : uPaddedSize * vec2(1.0 - 2.0 * cellsPerPixel, 1.0);
}

vec2 slabAt(vec2 cell, float cellsPerPixel) {
    return fetch(uSlabs, (levelCorner(cellsPerPixel) + cell + 0.5) / (uPaddedSize * vec2(1.0, 1.5))).xy;
}
