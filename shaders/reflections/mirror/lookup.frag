// A perfect mirror shows its image pixel for pixel.

#include "reflections/answer.glsl"
#include "reflections/mirror/plane.glsl"

uniform sampler2D uImage, uImageSurface;

void main() {
    Surfel surfel = unpackSurfel(fetch(uRaySurface, vUv));
    bool perfect = surfel.roughness <= SMOOTH_ROUGHNESS && dot(surfel.normal, uPlane.xyz) > 0.999;
    if (!perfect || !liesInPlane(vUv, surfel)) discard;
    float imageDepth = HAS_SURFACES != 0 ? fetch(uImageSurface, vUv).w : NO_DEPTH;
    answer(fetch(uImage, vUv).rgb, imageDepth < NO_DEPTH ? (imageDepth - surfel.depth) * length(viewRay(vUv)) : 0.0);
}
