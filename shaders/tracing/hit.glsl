// The material at an intersection; see core/light/tracing/material_atlas.hpp.

#include "surface/material.glsl"
#include "tracing/traverse.glsl"

const int MAX_LAYERS = MASKED != 0 || BLENDED != 0 ? 64 : 1;  // The surfaces that a ray may pass through.
const int ROWS_WITH_TILES = ROWS_PER_MATERIAL + 2 * SLOT_COUNT;
const float REPEAT = 0.0, CLAMP = 1.0;

uniform usamplerBuffer uMaterialRows;
uniform sampler2DArray uMaterialAtlas;
uniform vec2 uMaterialAtlasSize;

int hitMaterial = 0;

vec4 rowOfMaterial(int material, int row) { return floatsAt(uMaterialRows, material * ROWS_WITH_TILES + row); }
int materialIndex() { return hitMaterial; }
vec4 materialRow(int row) { return rowOfMaterial(hitMaterial, row); }

float wrapped(float u, float mode) {
    return mode == REPEAT ? fract(u) : mode == CLAMP ? saturate(u) : 1.0 - abs(2.0 * fract(0.5 * u) - 1.0);
}

vec4 materialTexel(int slot, vec2 uv, bool nearest) {
    vec4 tile = materialRow(ROWS_PER_MATERIAL + 2 * slot);      // Corner and size, in texels.
    vec4 wrap = materialRow(ROWS_PER_MATERIAL + 2 * slot + 1);  // For u and v; the layer.
    vec2 texel = vec2(wrapped(uv.x, wrap.x), wrapped(uv.y, wrap.y)) * tile.zw;
    vec3 place = vec3((tile.xy + (nearest ? floor(texel) + 0.5 : texel)) / uMaterialAtlasSize, wrap.z);
    return textureLod(uMaterialAtlas, place, 0.0);
}

// The layout is Geometry::Vertex.
void addVertex(uint index, float weight, inout Vertex sum) {
    int first = 4 * int(index);
    vec4 positionAndU = floatsAt(uVertices, first), normalAndV = floatsAt(uVertices, first + 1);
    uvec4 rest = texelFetch(uVertices, first + 3);
    sum.position += weight * positionAndU.xyz;
    sum.normal += weight * normalAndV.xyz;
    sum.tangent += weight * floatsAt(uVertices, first + 2);
    sum.uvs += weight * vec4(positionAndU.w, normalAndV.w, uintBitsToFloat(rest.xy));
    sum.color += weight * vec4(unpackHalf2x16(rest.z), unpackHalf2x16(rest.w));
}

Material materialAt(Intersection hit, out vec3 position) {
    uvec4 indices = texelFetch(uTriangles, 4 * max(hit.triangle, 0) + 3);
    Vertex vertex = Vertex(vec3(0.0), vec3(0.0), vec4(0.0), vec4(0.0), vec4(0.0), chartOf(int(indices.x)));
    addVertex(indices.x, 1.0 - hit.barycentric.x - hit.barycentric.y, vertex);
    addVertex(indices.y, hit.barycentric.x, vertex);
    addVertex(indices.z, hit.barycentric.y, vertex);
    hitMaterial = int(indices.w);
    position = vertex.position;
    return evaluateMaterial(vertex, hit.side, position);
}
