// A point at which light is gathered; see Site in core/light/radiosity/lightmap_layout.hpp.

#include "tracing/traverse.glsl"

uniform usamplerBuffer uSites;

struct Site {
    vec3 position;
    vec3 normal;
    vec3 faceNormal;
    float reach;
    Intersection place;
    uvec2 texel;
};

Site siteAt(int index) {
    uvec4 first = texelFetch(uSites, 4 * index), last = texelFetch(uSites, 4 * index + 3);
    vec4 normalAndSide = floatsAt(uSites, 4 * index + 1), faceAndReach = floatsAt(uSites, 4 * index + 2);
    return Site(uintBitsToFloat(first.xyz), normalAndSide.xyz, faceAndReach.xyz, faceAndReach.w,
                Intersection(int(first.w), 0.0, uintBitsToFloat(last.xy), normalAndSide.w), last.zw);
}
