// How light gets through alpha holes and thin glass.

#include "surface/lighting.glsl"
#include "tracing/hit.glsl"

// A ray that has passed through a surface at the distance t goes on from t times this.
const float JUST_BEYOND = 1.00001;

bool isMirror(Material material) { return ROUGH == 0 || material.roughness <= 0.02; }

// As in common/specular_albedo.glsl. A mirror's needs no table.
vec2 lobeAlbedo(Material material, float nDotV) {
    return isMirror(material) ? vec2(1.0 - schlickWeight(nDotV), schlickWeight(nDotV))
                              : specularAlbedo(nDotV, material.roughness);
}

// The share of light that the specular lobe reflects.
vec3 specularShare(Material material, float nDotV) {
    vec2 albedo = lobeAlbedo(material, nDotV);
    return material.f0 * albedo.x + material.f90 * albedo.y;
}

// The share of light that passes straight through a surface. What glass reflects does not.
float transmittanceOf(Material material, vec3 direction) {
    if (BLENDED == 0) return 1.0 - material.alpha;
    float reflected = maxOf(specularShare(material, clamp(abs(dot(material.normal, direction)), 1e-3, 1.0)));
    return 1.0 - material.alpha + (material.alpha - material.coverage) * saturate(1.0 - reflected);
}

float transmittanceAt(Intersection hit, vec3 direction) {
    if (MAX_LAYERS == 1) return 0.0;
    vec3 position;
    return transmittanceOf(materialAt(hit, position), direction);
}

// The share of light that gets along a ray, which is two texels as in tracing/ray_texels.glsl.
float transmittanceAlong(vec4 origin, vec4 direction, bool shadowCasters) {
    float share = direction.w > 0.0 ? 1.0 : 0.0;
    float after = origin.w;
    for (int layer = 0; layer < MAX_LAYERS && share > 0.0; ++layer) {
        Intersection hit = intersectScene(origin.xyz, direction.xyz, after, direction.w, shadowCasters);
        if (hit.triangle < 0) break;
        share *= transmittanceAt(hit, direction.xyz);
        after = hit.t * JUST_BEYOND;
        if (MAX_LAYERS > 1) REPEAT_IF(share > 0.0);
    }
    return share;
}
