// Lights and their shadows; see core/render/lighting.hpp.

#include "common/math.glsl"

const int NO_SHADOW = 0, TILE_SHADOW = 1, CUBE_SHADOW = 2;

struct Light {
    vec4 positionAndRange;   // w: 1 / range squared
    vec4 directionAndTexel;  // w: a shadow texel's width, at unit distance unless the light is directional
    vec4 intensity;
    vec4 coneAndCube;  // Scale and offset of the cone's cosine; a cube's near plane and zoom.
    vec4 tile;         // Corner and size of the first tile, in the atlas's texture coordinates.
    mat4 worldToTile;
};

uniform sampler2DShadow uShadowAtlas;
uniform vec2 uAtlasSize;

// A 3x3 Gaussian of bilinear comparisons, in four taps (Castano 2013).
float gaussianPcf(vec2 uv, float depth) {
    vec2 texel = uv * uAtlasSize + 0.5;
    vec2 s = fract(texel);
    vec2 weight0 = 3.0 - 2.0 * s, weight1 = 1.0 + 2.0 * s;
    vec2 uv0 = (floor(texel) - 1.5 + (2.0 - s) / weight0) / uAtlasSize;
    vec2 uv1 = (floor(texel) + 0.5 + s / weight1) / uAtlasSize;
    return (weight0.x * weight0.y * textureLod(uShadowAtlas, vec3(uv0.x, uv0.y, depth), 0.0) +
            weight1.x * weight0.y * textureLod(uShadowAtlas, vec3(uv1.x, uv0.y, depth), 0.0) +
            weight0.x * weight1.y * textureLod(uShadowAtlas, vec3(uv0.x, uv1.y, depth), 0.0) +
            weight1.x * weight1.y * textureLod(uShadowAtlas, vec3(uv1.x, uv1.y, depth), 0.0)) / 16.0;
}

// The face of a cube that `offset` points at, and its coordinates there before the division by z.
int cubeFace(vec3 offset, out vec3 onFace) {
    vec3 size = abs(offset);
    vec3 side = sign(offset);
    int axis = size.x >= maxOf(size.yz) ? 0 : size.y >= size.z ? 1 : 2;
    onFace = axis == 0   ? vec3(-side.x * offset.z, -offset.y, size.x)
             : axis == 1 ? vec3(offset.x, side.y * offset.z, size.y)
                         : vec3(side.z * offset.x, -offset.y, size.z);
    return 2 * axis + int((axis == 0 ? offset.x : axis == 1 ? offset.y : offset.z) < 0.0);
}

// From 0 in shadow to 1. `position` has already been lifted off its surface.
float lightVisibility(Light light, int shadow, vec3 position) {
    if (shadow == NO_SHADOW) return 1.0;
    vec2 cell = vec2(0.0);
    vec4 clip;
    if (shadow == CUBE_SHADOW) {
        vec3 onFace;
        int face = cubeFace(position - light.positionAndRange.xyz, onFace);
        cell = face < 3 ? vec2(face, 0) : vec2(face - 3, 1);
        clip = vec4(onFace.xy * light.coneAndCube.w, light.coneAndCube.z, onFace.z);
    } else {
        clip = light.worldToTile * vec4(position, 1.0);
    }
    vec3 ndc = clip.xyz / max(clip.w, 1e-18);
    // Outside its tile, a light has no casters. The filter reaches two texels, which must be the tile's own.
    bool inside = all(lessThan(abs(ndc.xy), 1.0 - 4.0 / (light.tile.zw * uAtlasSize)));
    vec2 uv = light.tile.xy + light.tile.zw * (cell + 0.5 + 0.5 * clamp(ndc.xy, -1.0, 1.0));
    return inside ? gaussianPcf(uv, saturate(ndc.z)) : 1.0;
}
