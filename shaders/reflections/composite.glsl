// The one place where reflections join the picture.

#include "common/radiance.glsl"

uniform sampler2D uColor, uRefractiveColor, uBlendedColor, uBlendedTint;

#define LOBE_COUNT (OPAQUE_LOBES + REFRACTIVE_LOBES + BLENDED_LOBES)
#if LOBE_COUNT > 0
uniform sampler2D uLobeSpecular[LOBE_COUNT], uLobeRadiance[LOBE_COUNT];  // Layer by layer, from the back.
#define ADD_LOBES(first, count) \
    for (int i = first; i < first + count; ++i) radiance += fetch(uLobeSpecular[i], uv).rgb * fetch(uLobeRadiance[i], uv).rgb
#else
#define ADD_LOBES(first, count)
#endif

vec3 over(vec4 layer, vec3 behind) { return layer.rgb + (1.0 - layer.a) * behind; }

vec3 composite(vec2 uv) {
    vec3 radiance = fetch(uColor, uv).rgb;
    ADD_LOBES(0, OPAQUE_LOBES);
    if (HAS_REFRACTIVE != 0) radiance = over(fetch(uRefractiveColor, uv), radiance);
    ADD_LOBES(OPAQUE_LOBES, REFRACTIVE_LOBES);
    if (HAS_TINT != 0) radiance *= fetch(uBlendedTint, uv).rgb;
    if (HAS_BLENDED != 0) radiance = over(fetch(uBlendedColor, uv), radiance);
    ADD_LOBES(OPAQUE_LOBES + REFRACTIVE_LOBES, BLENDED_LOBES);
    return limitRadiance(radiance);
}
