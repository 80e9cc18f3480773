// The material of the object being drawn.

#include "surface/material.glsl"

uniform vec4 uMaterial[ROWS_PER_MATERIAL];
uniform float uLodBias;
uniform int uMaterialIndex;
uniform sampler2D uBaseColorMap, uMetalRoughMap, uNormalMap, uEmissiveMap;
uniform sampler2D uOcclusionMap, uSpecularMap, uSpecularColorMap, uTransmissionMap;
uniform sampler2D uCoatMap, uCoatRoughnessMap, uCoatNormalMap, uSheenColorMap, uSheenRoughnessMap;
uniform sampler2D uAnisotropyMap, uFilmMap, uFilmThicknessMap;

in vec3 vPosition;
in vec3 vNormal;
in vec4 vTangent;
in vec4 vUvs;
in vec4 vColor;
flat in vec4 vChartMapping, vChartBounds;

#if MATERIAL_TABLE
uniform usamplerBuffer uMaterialTable;
flat in int vMaterial;

int materialIndex() { return vMaterial; }
vec4 materialRow(int row) { return uintBitsToFloat(texelFetch(uMaterialTable, vMaterial * ROWS_PER_MATERIAL + row)); }
#else
int materialIndex() { return uMaterialIndex; }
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
    if (slot == TRANSMISSION) return texture(uTransmissionMap, uv, uLodBias);
    if (slot == COAT) return texture(uCoatMap, uv, uLodBias);
    if (slot == COAT_ROUGHNESS) return texture(uCoatRoughnessMap, uv, uLodBias);
    if (slot == COAT_NORMAL) return texture(uCoatNormalMap, uv, uLodBias);
    if (slot == SHEEN_COLOR) return texture(uSheenColorMap, uv, uLodBias);
    if (slot == SHEEN_ROUGHNESS) return texture(uSheenRoughnessMap, uv, uLodBias);
    if (slot == ANISOTROPY) return texture(uAnisotropyMap, uv, uLodBias);
    if (slot == FILM) return texture(uFilmMap, uv, uLodBias);
    return texture(uFilmThicknessMap, uv, uLodBias);
}

// The baked light is read at `lightPosition`.
Material fragmentMaterial(float side, vec3 lightPosition) {
    Vertex vertex = Vertex(vPosition, vNormal, vTangent, vUvs, vColor, Chart(vChartMapping, vChartBounds));
    Material material = evaluateMaterial(vertex, side, lightPosition);
#if UNBENT
    // A volume is drawn as one clear sheet, which absorbs what a typical ray through it would lose.
    material.transmitted *= exp(-material.absorption * materialRow(RIPPLES_ROW).w);
    material.transmits = CLEAR_SHEET;
#endif
    return material;
}
