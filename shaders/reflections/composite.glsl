// The one place where reflections join the picture.

#include "common/radiance.glsl"

uniform sampler2D uColor, uSpecular, uReflection;
uniform sampler2D uBlendedColor, uBlendedSpecular, uBlendedReflection;

vec3 composite(vec2 uv) {
    vec3 radiance = fetch(uColor, uv).rgb;
#if OPAQUE_REFLECTS
    radiance += fetch(uSpecular, uv).rgb * fetch(uReflection, uv).rgb;
#endif
#if HAS_BLENDED
    vec4 blended = fetch(uBlendedColor, uv);
    radiance = blended.rgb + (1.0 - blended.a) * radiance;
#endif
#if BLENDED_REFLECTS
    radiance += fetch(uBlendedSpecular, uv).rgb * fetch(uBlendedReflection, uv).rgb;
#endif
    return limitRadiance(radiance);
}
