// With BAKED_LIGHT, the radiance that a white matte surface has at each side of each vertex, without direct
// light; see core/light/radiosity/radiosity.hpp.

const int SITES_PER_ROW = 1024;

uniform sampler2D uBakedLight;

vec3 bakedLightAt(int vertex, bool front) {
#if LIT && BAKED_LIGHT
    int site = 2 * vertex + (front ? 0 : 1);
    return texelFetch(uBakedLight, ivec2(site % SITES_PER_ROW, site / SITES_PER_ROW), 0).rgb;
#else
    return vec3(0.0);
#endif
}
