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
    vec4 cascades[3];  // Scale and offset, from the first tile's coordinates to each finer one's.
};

uniform sampler2DShadow uShadowAtlas;
uniform sampler2D uShadowTints;  // With SHADOW_TINTS, the optical depth of the glass before the nearest caster.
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

// The finest of a sun's cascades that holds a point, whichever view sees it, and the way into its coordinates.
int cascadeAt(Light light, vec3 position, out vec4 scaleAndOffset) {
    vec2 ndc = (light.worldToTile * vec4(position, 1.0)).xy;
    vec2 border = 1.0 - 10.0 / (light.tile.zw * uAtlasSize);
    int finest = 0;
    scaleAndOffset = vec4(1.0, 1.0, 0.0, 0.0);
    for (int level = 1; level < SHADOW_CASCADES; ++level) {
        vec4 cascade = light.cascades[level - 1];
        if (all(lessThan(abs(ndc * cascade.xy + cascade.zw), border))) {
            finest = level;
            scaleAndOffset = cascade;
        }
    }
    return finest;
}

// From 0 in shadow to 1. `lift` is along the surface's normal, and as long as a texel of the first tile.
vec3 lightVisibility(Light light, bool directional, int shadow, vec3 position, vec3 lift, bool tinted) {
    if (shadow == NO_SHADOW) return vec3(1.0);
    int tile = 0;
    vec4 clip;
    if (shadow == CUBE_SHADOW) {
        vec3 onFace;
        tile = cubeFace(position + lift - light.positionAndRange.xyz, onFace);
        clip = vec4(onFace.xy * light.coneAndCube.w, light.coneAndCube.z, onFace.z);
    } else {
        vec4 cascade = vec4(1.0, 1.0, 0.0, 0.0);
        if (directional) tile = cascadeAt(light, position, cascade);
        clip = light.worldToTile * vec4(position + lift / maxOf(cascade.xy), 1.0);
        clip.xy = clip.xy * cascade.xy + cascade.zw;
    }
    vec2 cell = tile < 3 ? vec2(tile, 0) : vec2(tile - 3, 1);
    vec3 ndc = clip.xyz / max(clip.w, 1e-18);
    // Outside its tile, a light has no casters. The filter reaches two texels, which must be the tile's own.
    bool inside = all(lessThan(abs(ndc.xy), 1.0 - 4.0 / (light.tile.zw * uAtlasSize)));
    vec2 uv = light.tile.xy + light.tile.zw * (cell + 0.5 + 0.5 * clamp(ndc.xy, -1.0, 1.0));
    vec3 tint = SHADOW_TINTS != 0 && tinted ? exp(-max(textureLod(uShadowTints, uv, 0.0).rgb, 0.0)) : vec3(1.0);
    return inside ? tint * gaussianPcf(uv, saturate(ndc.z)) : vec3(1.0);
}
