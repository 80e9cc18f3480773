// Copies a face's G-buffer into the cube maps that rays are traced through.

#include "common/gbuffer.glsl"
#include "common/view.glsl"

uniform sampler2D uColor, uSpecular, uSurface;

in vec2 vUv;

layout(location = 0) out vec4 oColor;
layout(location = 1) out vec4 oSpecular;
layout(location = 2) out vec4 oNormal;
layout(location = 3) out float oDistance;

void main() {
    Surfel surfel = surfelAt(uSurface, vUv);
    oColor = fetch(uColor, vUv);
    oSpecular = fetch(uSpecular, vUv);
    oNormal = vec4(surfel.normal, surfel.roughness);
    oDistance = min(surfel.depth * length(viewRay(vUv)), NO_DEPTH);
}
