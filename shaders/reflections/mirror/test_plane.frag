// Passes only the pixels of one plane, so that an occlusion query can tell whether it shows.

#include "reflections/mirror/plane.glsl"

uniform sampler2D uSurface;

in vec2 vUv;

void main() {
    if (!liesInPlane(vUv, surfelAt(uSurface, vUv))) discard;
}
