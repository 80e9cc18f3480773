// Fills the G-buffer where no object was drawn.

#include "common/filtered_cubes.glsl"
#include "common/gbuffer.glsl"
#include "common/view.glsl"

in vec2 vUv;

layout(location = 0) out vec4 oColor;
layout(location = 1) out vec4 oSpecular;
layout(location = 2) out vec4 oSurface;

void main() {
    oColor = vec4(filteredRadiance(0.0, viewRay(vUv), 0.0), 1.0);
    oSpecular = vec4(0.0, 0.0, 0.0, 1.0);
    oSurface = packSurfel(Surfel(vec3(0.0, 1.0, 0.0), 1.0, NO_DEPTH));
}
