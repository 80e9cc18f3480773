// The one place where reflections join the picture.

#include "common/radiance.glsl"

uniform sampler2D uColor, uBlendedColor;

#if OPAQUE_LOBES + BLENDED_LOBES > 0
// The lobes of the opaque layer come first.
uniform sampler2D uLobeSpecular[OPAQUE_LOBES + BLENDED_LOBES], uLobeRadiance[OPAQUE_LOBES + BLENDED_LOBES];
#define ADD_LOBES(first, count) \
    for (int i = first; i < first + count; ++i) radiance += fetch(uLobeSpecular[i], uv).rgb * fetch(uLobeRadiance[i], uv).rgb
#endif

vec3 composite(vec2 uv) {
    vec3 radiance = fetch(uColor, uv).rgb;
#if OPAQUE_LOBES > 0
    ADD_LOBES(0, OPAQUE_LOBES);
#endif
#if HAS_BLENDED
    vec4 blended = fetch(uBlendedColor, uv);
    radiance = blended.rgb + (1.0 - blended.a) * radiance;
#endif
#if BLENDED_LOBES > 0
    ADD_LOBES(OPAQUE_LOBES, BLENDED_LOBES);
#endif
    return limitRadiance(radiance);
}
