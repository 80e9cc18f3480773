// The bounds of four slabs of the level before.

#include "reflections/screen/slabs.glsl"

uniform float uCellSize;

layout(location = 0) out vec2 oSlab;

void main() {
    vec2 first = 2.0 * (floor(gl_FragCoord.xy) - levelCorner(1.0 / uCellSize));
    oSlab = EMPTY_SLAB;
    for (int i = 0; i < 4; ++i) {
        vec2 slab = slabAt(first + vec2(i & 1, i >> 1), 2.0 / uCellSize);
        oSlab = vec2(max(oSlab.x, slab.x), min(oSlab.y, slab.y));
    }
}
