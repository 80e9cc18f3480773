// The plane of a mirror.

#include "common/gbuffer.glsl"
#include "common/view.glsl"

uniform vec4 uPlane;
uniform float uPlaneTolerance;

float heightOverPlane(vec3 position) { return dot(uPlane, vec4(position, 1.0)); }
vec3 mirrored(vec3 position) { return position - 2.0 * heightOverPlane(position) * uPlane.xyz; }

// Whether a pixel's surface lies in the plane. This holds in the mirrored view too, which shares the pixels.
bool liesInPlane(vec2 uv, Surfel surfel) {
    // Far away, the rasteriser's snapping to 1/256 pixel moves a point by more than the plane's own tolerance.
    float tolerance = max(uPlaneTolerance, pixelWidthAt(min(surfel.depth, 1e15)) / 64.0);
    return abs(heightOverPlane(positionAt(uv, surfel.depth))) < tolerance && surfel.depth < NO_DEPTH &&
           dot(surfel.normal, uPlane.xyz) > 0.5;
}
