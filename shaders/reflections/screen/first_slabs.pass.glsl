// The slab of each pixel.

#include "common/pixel_pass.glsl"
#include "reflections/screen/slabs.glsl"

uniform sampler2D uFront, uBack;

// The change of depth across a pixel. The smaller side is taken, since the other may cross a silhouette.
float slope(vec2 uv, float depth, vec2 pixels) {
    vec2 offset = pixels / uViewSize;
    vec2 before = uv - offset, after = uv + offset;
    if (minOf(before * uViewSize - uCrop.xy) < 0.0) before = after;
    if (maxOf(after * uViewSize - uCrop.zw) > 0.0) after = before;
    return min(abs(surfaceDepthAt(uFront, before) - depth), abs(surfaceDepthAt(uFront, after) - depth));
}

bool shadePixel() {
    vec2 uv = pixelCenter / uViewSize;
    float depth = surfaceDepthAt(uFront, uv);
    float pixel = pixelWidthAt(depth);
    float rise = min(slope(uv, depth, vec2(1.0, 0.0)) + slope(uv, depth, vec2(0.0, 1.0)), 64.0 * pixel) + 0.1 * pixel;

    float back = depth + thicknessAt(depth);
#if HAS_BACK
    float backFace = surfaceDepthAt(uBack, uv);
    if (backFace < NO_DEPTH) back = backFace;
#endif
    // The front lies behind all of the pixel's own surface, so that a ray cannot hit the surface that it leaves.
    // The back overlaps the next pixel's slab, so that no ray slips between the two.
    float front = depth + 0.6 * rise;
    bool empty = depth == NO_DEPTH || pixelCenter != clamp(pixelCenter, uCrop.xy, uCrop.zw);
    outputs[0] = (empty ? EMPTY_SLAB : vec2(nearnessOf(front), nearnessOf(max(back, front + 1.2 * rise)))).xyxy;
    return true;
}
