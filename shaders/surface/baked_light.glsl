// Looks up the baked light; see core/light/radiosity/radiosity.hpp. It is the radiance of a white matte surface,
// without what comes straight from punctual lights. Static surfaces read it with LIGHTMAP, and moving ones with
// LIGHT_GRID.

#include "common/math.glsl"

// Where a surface lies in the lightmap. It is all zero for one that moves.
struct Chart {
    vec4 mapping;  // The scale and the offset to texels. A negative scale means that they run along z, and not x or y.
    vec4 bounds;   // The first texel and the last.
};

#if LIT && BAKED_LIGHT
uniform usamplerBuffer uVertexCharts;
uniform vec4 uLightmapCore[2];  // The corners of LightmapSpace's core. The first one's w is the falloff.
uniform vec3 uLightmapSize;     // z: from a front's texel to its back's.
uniform sampler2D uLightmap, uLightmapGradients, uLightmapCuts;
uniform sampler2D uLightGrid;
uniform vec4 uLightGridPlace;  // The first point, and the spacing.
uniform vec3 uLightGridSize;

const float UNCUT = 500.0;

Chart chartOf(int vertex) {
    if (LIGHTMAP == 0) return Chart(vec4(0.0), vec4(0.0));
    uvec4 row = texelFetch(uVertexCharts, 2 * vertex), nextRow = texelFetch(uVertexCharts, 2 * vertex + 1);
    return Chart(uintBitsToFloat(row), uintBitsToFloat(nextRow));
}

vec3 toLightmapSpace(vec3 position) {
    if (LIGHTMAP_FALLS_OFF == 0) return position;
    vec3 inside = clamp(position, uLightmapCore[0].xyz, uLightmapCore[1].xyz);
    float falloff = uLightmapCore[0].w;
    return inside + sign(position - inside) * falloff * log(1.0 + abs(position - inside) / falloff);
}

// In texels, with the first one's centre at zero. Where a wall stands between texels, the point is moved onto those
// on its own side, so that no light leaks through.
vec2 lightmapTexel(Chart chart, vec3 position, float side) {
    vec3 point = toLightmapSpace(position);
    vec2 scale = chart.mapping.xy;
    vec2 texel = mix(point.xy, point.zz, lessThan(scale, vec2(0.0))) * abs(scale) + chart.mapping.zw;
    texel = clamp(texel, chart.bounds.xy, chart.bounds.zw);
    texel.x += side < 0.0 ? uLightmapSize.z : 0.0;
    vec2 cell = floor(texel), within = texel - cell;
    vec4 cuts = fetch(uLightmapCuts, (cell + 0.5) / uLightmapSize.xy);
    vec2 wall = mix(cuts.xz, cuts.yw, within.yx);
    return cell + mix(within, step(wall, within), lessThan(cuts.xz, vec2(UNCUT)));
}

vec3 lightmapLight(Chart chart, vec3 position, float side, vec3 normal) {
    vec2 uv = (lightmapTexel(chart, position, side) + 0.5) / uLightmapSize.xy;
    float tilt = dot(textureLod(uLightmapGradients, uv, 0.0).xyz, normal);
    return textureLod(uLightmap, uv, 0.0).rgb * max(1.0 + tilt, 0.0);
}

// The texture holds volumes one above another, each as a column of slices: the cuts, and then each face's light.
vec2 lightGridUv(float volume, vec3 point) {
    float row = (volume * uLightGridSize.z + point.z) * uLightGridSize.y + point.y;
    return (vec2(point.x, row) + 0.5) / vec2(uLightGridSize.x, 7.0 * uLightGridSize.y * uLightGridSize.z);
}

vec3 lightGridFace(float face, vec3 point) {
    float slice = floor(point.z);
    return mix(textureLod(uLightGrid, lightGridUv(1.0 + face, vec3(point.xy, slice)), 0.0).rgb,
               textureLod(uLightGrid, lightGridUv(1.0 + face, vec3(point.xy, slice + 1.0)), 0.0).rgb, point.z - slice);
}

vec3 lightGridLight(vec3 position, vec3 normal) {
    vec3 point = (toLightmapSpace(position) - uLightGridPlace.xyz) / uLightGridPlace.w;
    point = clamp(point, vec3(0.0), uLightGridSize - 1.001);
    vec3 cell = floor(point), within = point - cell;
    vec3 wall = fetch(uLightGrid, lightGridUv(0.0, cell)).xyz;
    point = cell + mix(within, step(wall, within), lessThan(wall, vec3(UNCUT)));
    vec3 faces = vec3(0.0, 2.0, 4.0) + vec3(lessThan(normal, vec3(0.0)));
    return square(normal.x) * lightGridFace(faces.x, point) + square(normal.y) * lightGridFace(faces.y, point) +
           square(normal.z) * lightGridFace(faces.z, point);
}

vec3 bakedLightAt(Chart chart, vec3 position, float side, vec3 normal) {
    if (LIGHT_GRID != 0 && (LIGHTMAP == 0 || chart.mapping.x == 0.0)) return lightGridLight(position, normal);
    return LIGHTMAP != 0 ? lightmapLight(chart, position, side, normal) : vec3(0.0);
}
#else
Chart chartOf(int vertex) { return Chart(vec4(0.0), vec4(0.0)); }
vec3 bakedLightAt(Chart chart, vec3 position, float side, vec3 normal) { return vec3(0.0); }
#endif
