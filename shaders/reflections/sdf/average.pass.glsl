// The mean light of one side of a patch, for each unit of what it hides.

#include "common/pixel_pass.glsl"
#include "reflections/sdf/facets.glsl"

uniform sampler2D uFacetColor;

bool shadePixel() {
    int patchSide = sideOfTexel(pixelCenter);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; ++i) {
        int member = int(texelFetch(uPatches, 4 * (patchSide >> 1) + i / 4)[i % 4]);
        if (member == 0) break;
        int side = 2 * (member - 1) + (patchSide & 1);
        uint flags = facetOf(side).x;
        if (sideShows(flags, side)) sum += float(bitCount(flags & 0xffffu)) * texelFetch(uFacetColor, texelOfSide(side), 0);
    }
    outputs[0] = sum / max(sum.a, 1.0);
    return true;
}
