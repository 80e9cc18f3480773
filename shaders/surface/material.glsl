// glTF's metallic-roughness material, for rasterised and ray-traced surfaces alike. SLOTS, LIT, MASKED, BLENDED
// and VERTEX_COLORS say what the material may have; see MaterialFeatures in core/render/material_summary.hpp.

#include "common/math.glsl"
#include "surface/baked_light.glsl"

const int BASE_COLOR = 0, METAL_ROUGH = 1, NORMAL = 2, EMISSIVE = 3, OCCLUSION = 4, SPECULAR = 5, SPECULAR_COLOR = 6,
          TRANSMISSION = 7;
const int ROWS_PER_MATERIAL = 37;

// The includer says where the current material's numbers and textures are.
vec4 materialRow(int row);
vec4 materialTexel(int slot, vec2 uv, bool nearest);

// Interpolated across a triangle, in world space.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 uvs;
    vec4 color;
    Chart chart;
};

struct Material {
    vec3 normal;
    vec3 smoothNormal;  // Without the normal map.
    float roughness;
    float highlightRoughness;
    vec3 diffuse;
    vec3 f0;
    float f90;
    vec2 coat;  // The F0 and F90 of the dielectric alone, which lies over the diffuse colour.
    vec3 emission;
    float occlusion;
    vec3 bakedLight;
    float alpha;     // How much of the pixel the surface fills.
    float coverage;  // How much it hides, which is less for glass.
};

vec4 textureOf(int slot, Vertex vertex) {
    if ((SLOTS & (1 << slot)) == 0) return vec4(1.0);
    vec4 toU = materialRow(5 + 2 * slot);  // w: the set of coordinates
    vec4 toV = materialRow(6 + 2 * slot);  // w: whether to take the nearest texel
    vec3 uv = vec3(toU.w == 0.0 ? vertex.uvs.xy : vertex.uvs.zw, 1.0);
    return materialTexel(slot, vec2(dot(toU.xyz, uv), dot(toV.xyz, uv)), toV.w != 0.0);
}

vec3 mappedNormal(Vertex vertex, vec3 normal, float scale) {
    if ((SLOTS & (1 << NORMAL)) == 0) return normal;
    vec3 texel = 2.0 * textureOf(NORMAL, vertex).xyz - 1.0;
    vec3 tangent = unit(vertex.tangent.xyz - normal * dot(normal, vertex.tangent.xyz));
    vec3 bitangent = cross(normal, tangent) * sign(vertex.tangent.w);
    return unit(scale * (texel.x * tangent + texel.y * bitangent) + max(texel.z, 1e-3) * normal);
}

// `side` is -1 where the back of a double-sided triangle is seen, else 1.
Material evaluateMaterial(Vertex vertex, float side) {
    vec4 emissiveAndCutoff = materialRow(1);
    vec4 factors = materialRow(2);     // metallic, roughness, normal scale, occlusion strength
    vec4 dielectric = materialRow(3);  // F0, specular strength
    vec4 modes = materialRow(4);       // transmission, unlit, alpha blends
    vec4 base = materialRow(0) * textureOf(BASE_COLOR, vertex) * (VERTEX_COLORS != 0 ? vertex.color : vec4(1.0));
    float lit = LIT != 0 ? 1.0 - modes.y : 0.0;

    vec2 metalRough = factors.xy * textureOf(METAL_ROUGH, vertex).bg;
    float metallic = metalRough.x;
    float specular = dielectric.w * textureOf(SPECULAR, vertex).a;
    vec3 dielectricF0 = min(dielectric.rgb * textureOf(SPECULAR_COLOR, vertex).rgb, 1.0) * specular;
    float transmitted = BLENDED != 0 ? lit * (1.0 - metallic) * modes.x * textureOf(TRANSMISSION, vertex).r : 0.0;

    Material material;
    material.smoothNormal = side * unit(vertex.normal);
    material.normal = LIT != 0 ? side * mappedNormal(vertex, unit(vertex.normal), factors.z) : material.smoothNormal;
    material.roughness = mix(1.0, metalRough.y, lit);
    // A point light would make an infinitely bright, infinitely small highlight on a perfect mirror.
    material.highlightRoughness = max(material.roughness, 0.06);
    material.diffuse = base.rgb * (lit * (1.0 - metallic) - transmitted);
    material.f0 = lit * mix(dielectricF0, base.rgb, metallic);
    material.f90 = lit * mix(specular, 1.0, metallic);
    material.coat = vec2(maxOf(dielectricF0), specular);
    material.emission = lit != 0.0 ? emissiveAndCutoff.rgb * textureOf(EMISSIVE, vertex).rgb : base.rgb;
    material.occlusion = mix(1.0, textureOf(OCCLUSION, vertex).r, factors.w);
    material.bakedLight = bakedLightAt(vertex.chart, vertex.position, side, material.normal);
    material.alpha = BLENDED != 0 && modes.z != 0.0 ? saturate(base.a) : 1.0;
    if (MASKED != 0 && base.a < emissiveAndCutoff.w) material.alpha = 0.0;
    // One alpha cannot tint what lies behind glass, so it dims it by the tint's luminance.
    material.coverage = material.alpha * (1.0 - transmitted * saturate(luminance(base.rgb)));
    return material;
}
