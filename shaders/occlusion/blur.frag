// A box four pixels wide along one axis, over the neighbours that lie on the pixel's own surface.

#include "common/gbuffer.glsl"
#include "common/view.glsl"

uniform sampler2D uSurface, uOpen;
uniform vec2 uAxis;

in vec2 vUv;

layout(location = 0) out float oOpen;

void main() {
    Surfel here = unpackSurfel(fetch(uSurface, vUv));
    oOpen = 1.0;
    if (here.depth == NO_DEPTH) return;
    vec3 position = positionAt(vUv, here.depth);
    vec2 sum = vec2(0.0);
    for (int i = -2; i <= 2; ++i) {
        vec2 uv = vUv + float(i) * uAxis / uViewSize;
        float offPlane = dot(positionAt(uv, min(fetch(uSurface, uv).w, 1e15)) - position, here.normal);
        float weight = (abs(i) == 2 ? 0.5 : 1.0) * saturate(2.0 - abs(offPlane) / pixelWidthAt(here.depth));
        sum += weight * vec2(fetch(uOpen, uv).r, 1.0);
    }
    oOpen = sum.x / sum.y;
}
