// Finds the nearest hit of each ray in a batch.

#include "common/pixel_pass.glsl"
#include "tracing/ray_texels.glsl"
#include "tracing/transmittance.glsl"

uniform sampler2D uOrigins, uDirections;

bool shadePixel() {
    vec4 origin = fetch(uOrigins, pixelUv), direction = fetch(uDirections, pixelUv);
    vec4 hit = vec4(0.0);
    if (direction.w > 0.0) hit = packHit(intersectScene(origin.xyz, direction.xyz, origin.w, direction.w, false));
    outputs[0] = hit;
    return true;
}
