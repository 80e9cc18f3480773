// A perfect mirror shows its image pixel for pixel.

#include "reflections/answer.glsl"
#include "reflections/mirror/plane.glsl"
#include "reflections/mirror/window.glsl"

uniform sampler2D uImage, uImageSurface;

bool shadePixel() {
    Surfel surfel = surfelAt(uRaySurface, pixelUv);
    bool perfect = surfel.roughness <= SMOOTH_ROUGHNESS && dot(surfel.normal, uPlane.xyz) > 0.999;
    if (!perfect || !liesInPlane(pixelUv, surfel)) return false;
    float imageDepth = HAS_SURFACES != 0 ? surfaceDepthAt(uImageSurface, imageUv()) : NO_DEPTH;
    answer(fetch(uImage, imageUv()).rgb, imageDepth < NO_DEPTH ? (imageDepth - surfel.depth) * length(viewRay(pixelUv)) : 0.0);
    return true;
}
