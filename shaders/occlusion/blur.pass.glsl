// A box four pixels wide along one axis, over the neighbours that lie on the pixel's own surface.

#include "common/pixel_pass.glsl"
#include "common/gbuffer.glsl"
#include "common/view.glsl"

uniform sampler2D uSurface, uOpen;
uniform vec2 uAxis;

bool shadePixel() {
    Surfel here = surfelAt(uSurface, pixelUv);
    outputs[0] = vec4(1.0);
    if (here.depth == NO_DEPTH) return true;
    vec3 position = positionAt(pixelUv, here.depth);
    vec2 sum = vec2(0.0);
    for (int i = -2; i <= 2; ++i) {
        vec2 uv = pixelUv + float(i) * uAxis / uViewSize;
        float offPlane = dot(positionAt(uv, min(surfaceDepthAt(uSurface, uv), 1e15)) - position, here.normal);
        float weight = (abs(i) == 2 ? 0.5 : 1.0) * saturate(2.0 - abs(offPlane) / pixelWidthAt(here.depth));
        sum += weight * vec2(fetch(uOpen, uv).r, 1.0);
    }
    outputs[0] = vec4(sum.x / sum.y);
    return true;
}
