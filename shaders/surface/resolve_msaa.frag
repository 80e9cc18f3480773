// Averages colours. The pixel gets one reflection, so it keeps the surface of the sample that reflects most.
// FARTHEST_ONLY takes the farthest sample alone: a surface that covers all samples covers the centre too.

#include "common/math.glsl"

uniform sampler2DMS uColor;
uniform sampler2DMS uSpecular;
uniform sampler2DMS uSurface;

layout(location = 0) out vec4 oColor;
layout(location = 1) out vec4 oSpecular;
layout(location = 2) out vec4 oSurface;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    oColor = oSpecular = vec4(0.0);
    float most = -1.0;
    int chosen = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        if (LOBE_ONLY == 0) oColor += texelFetch(uColor, pixel, i) / float(SAMPLES);
        if (COLOR_ONLY != 0) continue;
        vec4 specular = texelFetch(uSpecular, pixel, i);
        oSpecular += specular / float(SAMPLES);
        float merit = FARTHEST_ONLY != 0 ? texelFetch(uSurface, pixel, i).x : maxOf(specular.rgb);
        chosen = merit > most ? i : chosen;
        most = max(most, merit);
    }
#if FARTHEST_ONLY
    oColor = texelFetch(uColor, pixel, chosen);
    oSpecular = texelFetch(uSpecular, pixel, chosen);
#endif
    if (COLOR_ONLY == 0) oSpecular.a = texelFetch(uSpecular, pixel, chosen).a;
    if (COLOR_ONLY == 0) oSurface = texelFetch(uSurface, pixel, chosen);
}
