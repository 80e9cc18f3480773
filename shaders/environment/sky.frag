// Fills the G-buffer where no object was drawn.

#include "common/cube.glsl"
#include "common/filtered_cubes.glsl"
#include "common/gbuffer.glsl"
#include "common/view.glsl"

in vec2 vUv;
#if CUBE_FACES
flat in int vFace;
#endif

layout(location = 0) out vec4 oColor;
layout(location = 1) out vec4 oSpecular;
layout(location = 2) out vec4 oSurface;

void main() {
#if CUBE_FACES
    vec3 direction = cubeDirection(vFace, vUv);
#else
    vec3 direction = viewRay(vUv);
#endif
    oColor = vec4(filteredRadiance(0.0, direction, 0.0), 1.0);
    oSpecular = vec4(0.0, 0.0, 0.0, 1.0);
    oSurface = packSurfel(Surfel(vec3(0.0, 1.0, 0.0), 1.0, NO_DEPTH));
}
