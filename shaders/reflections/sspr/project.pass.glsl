// Scatters each pixel's depth to where the plane reflects that pixel.

#include "common/pixel_pass.glsl"
#include "reflections/mirror/plane.glsl"

layout(r32ui, binding = 0) uniform uimage2D uMirroredDepths;
uniform sampler2D uSurface;

bool shadePixel() {
    float depth = surfaceDepthAt(uSurface, pixelUv);
    if (depth == NO_DEPTH) return false;
    vec3 position = positionAt(pixelUv, depth);
    vec3 image = mirrored(position);
    vec2 uv = toScreen(image).xy;
    if (heightOverPlane(position) > uPlaneTolerance && depthOf(image) > uNear && uv == clamp(uv, 0.0, 0.99999)) {
        imageAtomicMin(uMirroredDepths, ivec2(uv * uViewSize), floatBitsToUint(depthOf(image)));
    }
    return false;
}
