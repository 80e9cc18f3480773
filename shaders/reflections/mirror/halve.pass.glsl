// Halves a mirror's image with a tent over 4x4 texels. Alpha is the share of a texel that the mirror can show.

#include "common/pixel_pass.glsl"
#include "reflections/mirror/plane.glsl"

uniform sampler2D uFiner;
uniform float uFinerLevel;
uniform vec4 uPlaneBounds[2];

// Past the mirror's edge, the image may show the outside of the room.
bool showsThroughMirror() {
    vec3 origin = positionAt(pixelUv, 0.0);
    float depth = -heightOverPlane(origin) / max(dot(uPlane.xyz, viewRay(pixelUv)), 1e-9);
    vec3 point = positionAt(pixelUv, depth);
    bool drawn = pixelUv * uViewSize == clamp(pixelUv * uViewSize, uCrop.xy, uCrop.zw);
    return drawn && distance(point, clamp(point, uPlaneBounds[0].xyz, uPlaneBounds[1].xyz)) < 0.05 * pixelWidthAt(depth);
}

bool shadePixel() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 uv = pixelUv + (vec2(i & 1, i >> 1) - 0.5) * 0.75 * uUvPerPixel;
        if (FIRST_LEVEL != 0) uv = clamp(uv * uViewSize, uCrop.xy + 0.51, uCrop.zw - 0.51) / uViewSize;
        sum += 0.25 * textureLod(uFiner, uv, FIRST_LEVEL != 0 ? 0.0 : uFinerLevel);
    }
    outputs[0] = FIRST_LEVEL == 0 ? sum : showsThroughMirror() ? vec4(sum.rgb, 1.0) : vec4(0.0);
    return true;
}
