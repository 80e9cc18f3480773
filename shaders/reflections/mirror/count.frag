// Passes only the pixels of one plane, for an occlusion query to count.

#include "reflections/mirror/plane.glsl"

uniform sampler2D uSurface;

in vec2 vUv;

void main() {
    if (!liesInPlane(vUv, unpackSurfel(fetch(uSurface, vUv)))) discard;
}
