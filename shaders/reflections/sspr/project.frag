// Scatters each pixel's depth to where the plane reflects that pixel.

#include "reflections/mirror/plane.glsl"

layout(r32ui, binding = 0) uniform uimage2D uMirroredDepths;
uniform sampler2D uSurface;

in vec2 vUv;

void main() {
    float depth = fetch(uSurface, vUv).w;
    if (depth == NO_DEPTH) return;
    vec3 position = positionAt(vUv, depth);
    vec3 image = mirrored(position);
    vec2 uv = toScreen(image).xy;
    if (heightOverPlane(position) > uPlaneTolerance && depthOf(image) > uNear && uv == clamp(uv, 0.0, 0.99999)) {
        imageAtomicMin(uMirroredDepths, ivec2(uv * uViewSize), floatBitsToUint(depthOf(image)));
    }
}
