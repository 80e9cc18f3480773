// Finds the optical depth of each of the surfaces that Embree found on its rays.

#include "common/pixel_pass.glsl"
#include "tracing/ray_texels.glsl"
#include "tracing/transmittance.glsl"

uniform sampler2D uHits, uDirections;
uniform int uCount;  // The texels after these hold anything.

bool shadePixel() {
    bool holdsHit = int(pixelCenter.y) * textureSize(uHits, 0).x + int(pixelCenter.x) < uCount;
    Intersection hit = unpackHit(holdsHit ? fetch(uHits, pixelUv) : vec4(0.0));
    outputs[0] = vec4(opticalDepthAt(hit, fetch(uDirections, pixelUv).xyz, BLOCKERS), 0.0);
    return true;
}
