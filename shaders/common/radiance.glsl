#include "common/math.glsl"

// Keeps radiance finite in the textures that hold it. A glint that is too bright for them keeps its colour.
// Under MSAA, a pixel's centre may lie outside the triangle, where its colours run on to below zero.
vec3 limitRadiance(vec3 radiance) {
    const float BRIGHTEST = FULL_FLOAT_RADIANCE != 0 ? 1e24 : 65000.0;
    radiance = clamp(radiance, 0.0, HUGE);
    return radiance * (BRIGHTEST / max(maxOf(radiance), BRIGHTEST));
}
