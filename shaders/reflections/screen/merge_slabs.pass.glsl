// The bounds of four slabs of the level before.

#include "common/pixel_pass.glsl"
#include "reflections/screen/slabs.glsl"

uniform float uCellSize;

bool shadePixel() {
    vec2 first = 2.0 * (floor(pixelCenter) - levelCorner(1.0 / uCellSize));
    vec2 bounds = EMPTY_SLAB;
    for (int i = 0; i < 4; ++i) {
        vec2 slab = slabAt(first + vec2(i & 1, i >> 1), 2.0 / uCellSize);
        bounds = vec2(max(bounds.x, slab.x), min(bounds.y, slab.y));
    }
    outputs[0] = bounds.xyxy;
    return true;
}
