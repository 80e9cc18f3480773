// Averages colours. The pixel gets one reflection, so it keeps the surface of the sample that reflects most.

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
        vec4 specular = texelFetch(uSpecular, pixel, i);
        oColor += texelFetch(uColor, pixel, i) / float(SAMPLES);
        oSpecular += specular / float(SAMPLES);
        chosen = maxOf(specular.rgb) > most ? i : chosen;
        most = max(most, maxOf(specular.rgb));
    }
    oSurface = texelFetch(uSurface, pixel, chosen);
}
