// The material of the object being drawn.

#include "surface/material.glsl"

uniform vec4 uMaterial[ROWS_PER_MATERIAL];
uniform float uLodBias;
uniform sampler2D uBaseColorMap, uMetalRoughMap, uNormalMap, uEmissiveMap;
uniform sampler2D uOcclusionMap, uSpecularMap, uSpecularColorMap, uTransmissionMap;

#if MATERIAL_TABLE
uniform usamplerBuffer uMaterialTable;
flat in int vMaterial;

vec4 materialRow(int row) { return uintBitsToFloat(texelFetch(uMaterialTable, vMaterial * ROWS_PER_MATERIAL + row)); }
#else
vec4 materialRow(int row) { return uMaterial[row]; }
#endif

// `slot` is a constant at every call, and the sampler already knows its filter.
vec4 materialTexel(int slot, vec2 uv, bool nearest) {
    if (slot == BASE_COLOR) return texture(uBaseColorMap, uv, uLodBias);
    if (slot == METAL_ROUGH) return texture(uMetalRoughMap, uv, uLodBias);
    if (slot == NORMAL) return texture(uNormalMap, uv, uLodBias);
    if (slot == EMISSIVE) return texture(uEmissiveMap, uv, uLodBias);
    if (slot == OCCLUSION) return texture(uOcclusionMap, uv, uLodBias);
    if (slot == SPECULAR) return texture(uSpecularMap, uv, uLodBias);
    if (slot == SPECULAR_COLOR) return texture(uSpecularColorMap, uv, uLodBias);
    return texture(uTransmissionMap, uv, uLodBias);
}
