// glTF's material and its extensions, for rasterised and ray-traced surfaces alike. SLOTS, LIT, COATED and the like say
// what the material may have; see MaterialFeatures in core/render/material_summary.hpp.

#include "common/math.glsl"
#include "surface/baked_light.glsl"
#include "surface/material_rows.glsl"
#include "surface/ripples.glsl"

const int BASE_COLOR = 0, METAL_ROUGH = 1, NORMAL = 2, EMISSIVE = 3, OCCLUSION = 4, SPECULAR = 5, SPECULAR_COLOR = 6,
          TRANSMISSION = 7, COAT = 8, COAT_ROUGHNESS = 9, COAT_NORMAL = 10, SHEEN_COLOR = 11, SHEEN_ROUGHNESS = 12,
          ANISOTROPY = 13, FILM = 14, FILM_THICKNESS = 15;

// The includer says where the current material's numbers and textures are.
int materialIndex();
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
    int index;
    float side;  // -1 where the back of a triangle is seen, else 1. The normals are on that side.
    vec3 normal;
    vec3 smoothNormal;  // Without the normal map.
    float roughness;
    float highlightRoughness;  // The least that any lobe has under a punctual light.
    float metallic;
    vec3 diffuse;
    vec3 f0;
    float f90;
    vec2 dielectric;  // The F0 and F90 of the dielectric alone, which lies over the diffuse colour.
    float eta;        // Its index over that on the viewer's side; 0 if it follows Schlick's curve.
    vec3 transmitted;
    float transmits;  // CLEAR_SHEET, FROSTED_SHEET or VOLUME.
    vec3 absorption;  // Inside a volume, per scene unit.
    float coat, coatRoughness;
    vec3 coatNormal;
    vec3 sheen;
    float sheenRoughness;
    float anisotropy;
    vec3 tangent;  // The lobe is stretched along it.
    float film, filmIor, filmThickness;
    vec3 emission;
    float occlusion;
    vec3 bakedLight;
    float alpha;  // How much of the pixel the surface fills.
};

bool hasTexture(int slot) { return (SLOTS & (1 << slot)) != 0; }

vec4 textureOf(int slot, Vertex vertex) {
    if (!hasTexture(slot)) return vec4(1.0);
    vec4 toU = materialRow(FIRST_TEXTURE_ROW + 2 * slot);      // w: the set of coordinates
    vec4 toV = materialRow(FIRST_TEXTURE_ROW + 2 * slot + 1);  // w: whether to take the nearest texel
    vec3 uv = vec3(toU.w == 0.0 ? vertex.uvs.xy : vertex.uvs.zw, 1.0);
    return materialTexel(slot, vec2(dot(toU.xyz, uv), dot(toV.xyz, uv)), toV.w != 0.0);
}

// `planar` is along the tangent and the bitangent.
vec3 inTangentPlane(Vertex vertex, vec3 normal, vec2 planar) {
    vec3 tangent = unit(vertex.tangent.xyz - normal * dot(normal, vertex.tangent.xyz));
    return planar.x * tangent + planar.y * cross(normal, tangent) * sign(vertex.tangent.w);
}

vec3 mappedNormal(int slot, Vertex vertex, vec3 normal, float scale) {
    if (!hasTexture(slot)) return normal;
    vec3 texel = 2.0 * textureOf(slot, vertex).xyz - 1.0;
    return unit(inTangentPlane(vertex, normal, scale * texel.xy) + max(texel.z, 1e-3) * normal);
}

void addCoat(inout Material material, Vertex vertex, vec3 normal) {
    vec4 coat = COATED != 0 ? materialRow(COAT_ROW) : vec4(0.0);
    material.coat = coat.x * textureOf(COAT, vertex).r;
    material.coatRoughness = coat.y * textureOf(COAT_ROUGHNESS, vertex).g;
    material.coatNormal = material.side * mappedNormal(COAT_NORMAL, vertex, normal, coat.z);
}

void addSheen(inout Material material, Vertex vertex) {
    vec4 sheen = SHEEN != 0 ? materialRow(SHEEN_ROW) : vec4(0.0);
    material.sheen = sheen.rgb * textureOf(SHEEN_COLOR, vertex).rgb;
    material.sheenRoughness = sheen.a * textureOf(SHEEN_ROUGHNESS, vertex).a;
}

void addAnisotropy(inout Material material, Vertex vertex, vec3 normal) {
    vec4 stretch = ANISOTROPIC != 0 ? materialRow(ANISOTROPY_ROW) : vec4(0.0);
    vec3 texel = textureOf(ANISOTROPY, vertex).rgb;
    vec2 heading = stretch.w != 0.0 ? 2.0 * texel.xy - 1.0 : vec2(1.0, 0.0);
    vec3 tangent = inTangentPlane(vertex, normal, mat2(stretch.yz, -stretch.z, stretch.y) * heading);
    material.anisotropy = stretch.x * texel.b;
    material.tangent = dot(tangent, tangent) > 1e-6 ? unit(tangent) : frameAround(material.normal)[0];
}

void addFilm(inout Material material, Vertex vertex) {
    vec4 film = IRIDESCENT != 0 ? materialRow(FILM_ROW) : vec4(0.0);
    material.filmIor = film.y;
    material.filmThickness = mix(film.z, film.w, textureOf(FILM_THICKNESS, vertex).g);
    material.film = film.x * textureOf(FILM, vertex).r * saturate(material.filmThickness);  // No film, no colours.
}

// `side` is -1 where the back of a triangle is seen, else 1. The baked light is read at `lightPosition`.
Material evaluateMaterial(Vertex vertex, float side, vec3 lightPosition) {
    vec4 emissiveAndCutoff = materialRow(EMISSION_ROW), factors = materialRow(FACTORS_ROW);
    vec4 dielectric = materialRow(DIELECTRIC_ROW), modes = materialRow(MODES_ROW), medium = materialRow(MEDIUM_ROW);
    vec4 base = materialRow(COLOR_ROW) * textureOf(BASE_COLOR, vertex) * (VERTEX_COLORS != 0 ? vertex.color : vec4(1.0));
    float lit = LIT != 0 ? 1.0 - modes.y : 0.0;
    vec3 normal = unit(vertex.normal);
    vec3 rippled = RIPPLED != 0 ? rippledNormal(normal, vertex.position, materialRow(RIPPLES_ROW).xyz) : normal;

    vec2 metalRough = factors.xy * textureOf(METAL_ROUGH, vertex).bg;
    float metallic = metalRough.x;
    float specular = dielectric.w * textureOf(SPECULAR, vertex).a;
    vec3 dielectricF0 = min(dielectric.rgb * textureOf(SPECULAR_COLOR, vertex).rgb, 1.0) * specular;
    float transmitted = BLENDED != 0 ? lit * (1.0 - metallic) * modes.x * textureOf(TRANSMISSION, vertex).r : 0.0;
    bool inside = VOLUMES != 0 && modes.w == VOLUME && side < 0.0;
    float dielectricF90 = inside ? 1.0 : specular;  // Past the critical angle, the light has nowhere else to go.

    Material material;
    material.index = materialIndex();
    material.side = side;
    material.smoothNormal = side * normal;
    material.normal = side * (LIT != 0 ? mappedNormal(NORMAL, vertex, rippled, factors.z) : normal);
    material.roughness = mix(1.0, metalRough.y, lit);
    material.highlightRoughness = 0.06;
    material.metallic = metallic;
    material.diffuse = base.rgb * (lit * (1.0 - metallic) - transmitted);
    material.f0 = lit * mix(dielectricF0, base.rgb, metallic);
    material.f90 = lit * mix(dielectricF90, 1.0, metallic);
    material.dielectric = lit * vec2(maxOf(dielectricF0), dielectricF90);
    material.eta = inside ? 1.0 / medium.w : medium.w;
    material.transmitted = transmitted * base.rgb;
    material.transmits = FROSTED != 0 || VOLUMES != 0 ? modes.w : CLEAR_SHEET;
    material.absorption = ABSORBS != 0 ? medium.rgb : vec3(0.0);
    addCoat(material, vertex, rippled);
    addSheen(material, vertex);
    addAnisotropy(material, vertex, normal);
    addFilm(material, vertex);
    material.emission = lit != 0.0 ? emissiveAndCutoff.rgb * textureOf(EMISSIVE, vertex).rgb : base.rgb;
    material.occlusion = mix(1.0, textureOf(OCCLUSION, vertex).r, factors.w);
    material.bakedLight = bakedLightAt(vertex.chart, lightPosition, inside ? 1.0 : side, material.normal);
    material.alpha = BLENDED != 0 && modes.z != 0.0 ? saturate(base.a) : 1.0;
    if (MASKED != 0 && base.a < emissiveAndCutoff.w) material.alpha = 0.0;
    return material;
}

// A white matte surface in the same place.
Material whitened(Material material) {
    material.diffuse = vec3(1.0);
    material.f0 = material.transmitted = material.sheen = material.emission = material.bakedLight = vec3(0.0);
    material.f90 = material.coat = material.film = 0.0;
    material.dielectric = vec2(0.0);
    material.alpha = 1.0;
    return material;
}
