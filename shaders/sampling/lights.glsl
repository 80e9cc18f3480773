// Aims rays at emissive triangles and at the environment; see core/light/sampling/light_sampler.hpp.
//
// Densities are per solid angle. For multiple importance sampling, weigh a sample by `powerHeuristic` of its density
// and the surface's, and the light that a scattered ray finds by `emitterDensity` or `skyDensity` the other way round.

#include "common/filtered_cubes.glsl"
#include "common/random.glsl"
#include "sampling/quadtree.glsl"
#include "tracing/hit.glsl"
#include "tracing/ray_texels.glsl"

// The layout of a row of the guide; see core/light/sampling/light_guide.hpp.
const int LIGHT_LEVELS = 2, SKY_LIGHT = 15, SKY_BIN_LEVELS = 4, SKY_BIN_ROOT = 5, TEXELS_PER_GUIDE_ROW = 90;
const int SKY_LEVELS = SKY_BIN_LEVELS + SKY_DETAIL_LEVELS;
const bool ONE_LIGHT = EMITTER_GROUPS + HAS_SKY == 1;

uniform usamplerBuffer uEmitters, uTriangleGroups, uSkyDetail, uPatchRows, uGuideRows;
uniform vec4 uEmitterGroups[EMITTER_GROUPS > 0 ? EMITTER_GROUPS : 1];
uniform vec4 uGuideGrid;
uniform vec3 uGuideCells;
uniform float uMeanSkyLuminance;
uniform vec3 uEvenSky;  // With EVEN_SKY, the radiance in every direction.

struct LightSample {
    vec3 direction;
    float reach;     // Where a shadow ray should end.
    vec3 radiance;   // Were nothing in the way.
    float density;   // 0 if the sample failed.
};

vec3 skyRadiance(vec3 direction) { return EVEN_SKY != 0 ? uEvenSky : filteredRadiance(0.0, direction, 0.0); }

// The row of the guide that serves a surface. A zero normal stands for a point in the air.
int guideRowAt(vec3 position, vec3 normal) {
    if (HAS_SKY == 0 && EMITTER_GROUPS <= 1) return 0;
    vec3 place = floor((position - uGuideGrid.xyz) * uGuideGrid.w);
    vec3 cell = clamp(place, vec3(0.0), uGuideCells - 1.0), size = abs(normal);
    int facing = size.x >= maxOf(size.yz) ? int(normal.x < 0.0)
                 : size.y >= size.z       ? 2 + int(normal.y < 0.0)
                                          : 4 + int(normal.z < 0.0);
    int index = int(cell.x + uGuideCells.x * (cell.y + uGuideCells.y * cell.z));
    int row = int(texelFetch(uPatchRows, 6 * index + facing).x);
    return cell == place && maxOf(size) > 0.0 ? row : 0;
}

float chanceOfLight(int row, int light) {
    return ONE_LIGHT ? 1.0 : leafWeight(uGuideRows, row * TEXELS_PER_GUIDE_ROW, LIGHT_LEVELS, light);
}

float densityOnMap(float chanceOfTexel, vec3 direction) {
    return chanceOfTexel * float(1 << (2 * SKY_LEVELS)) / solidAnglePerMapArea(direction);
}

#ifdef FOCUSES_SKY
// The includer may steer the sky's samples toward a specular lobe. This is its direction, and its width in radians.
vec4 skyFocus;

// Falls off as GGX does, from the nearest part of a square of the map.
float focusOn(vec2 place, float squaresAcross) {
    float radius = 2.2 / squaresAcross;
    float gap = max(distance(directionOnMap((place + 0.5) / squaresAcross), skyFocus.xyz) - radius, 0.0);
    return 1.0 / square(square(gap) + square(skyFocus.w + 0.35 * radius));
}
#else
float focusOn(vec2 place, float squaresAcross) { return 1.0; }
#endif

// The weights of the children of a node above the sky's bins.
vec4 binWeights(int row, int level, int node, vec2 place) {
    float across = float(2 << level);
    vec2 first = 2.0 * place;
    return floatsAt(uGuideRows, row * TEXELS_PER_GUIDE_ROW + SKY_BIN_ROOT + node) *
           vec4(focusOn(first, across), focusOn(first + vec2(1.0, 0.0), across),
                focusOn(first + vec2(0.0, 1.0), across), focusOn(first + 1.0, across));
}

float chanceOfBin(int row, int bin) {
#ifdef FOCUSES_SKY
    int node = 0;
    vec2 place = vec2(0.0);
    float chance = 1.0;
    for (int level = 0; level < SKY_BIN_LEVELS; ++level) {
        int child = (bin >> (2 * (SKY_BIN_LEVELS - 1 - level))) & 3;
        chance *= shareOfChild(binWeights(row, level, node, place), child);
        node = 4 * node + 1 + child;
        place = 2.0 * place + vec2(child & 1, child >> 1);
    }
    return chance;
#else
    return leafWeight(uGuideRows, row * TEXELS_PER_GUIDE_ROW + SKY_BIN_ROOT, SKY_BIN_LEVELS, bin);
#endif
}

// The density with which `sampleLights` finds the environment in a direction.
float skyDensity(int row, vec3 direction) {
    if (HAS_SKY == 0) return 0.0;
    int texel = int(mortonCode(uvec2(clamp(placeOnMap(direction), 0.0, 0.9999999) * float(1 << SKY_LEVELS))));
    float chance = chanceOfLight(row, SKY_LIGHT) * chanceOfBin(row, texel >> (2 * SKY_DETAIL_LEVELS));
    if (SKY_DETAIL_LEVELS > 0) chance *= leafWeight(uSkyDetail, 0, SKY_LEVELS, texel);
    return densityOnMap(chance, direction);
}

LightSample sampleSky(int row, vec2 random) {
    int node = 0;
    vec2 place = vec2(0.0);
    float chance = 1.0;
    for (int level = 0; level < SKY_BIN_LEVELS; ++level)
        chance *= descend(binWeights(row, level, node, place), node, place, random);
    for (int level = 0; level < SKY_DETAIL_LEVELS; ++level)
        chance *= descend(floatsAt(uSkyDetail, node), node, place, random);
    vec3 direction = directionOnMap((place + random) / float(1 << SKY_LEVELS));
    return LightSample(direction, HUGE, skyRadiance(direction), densityOnMap(chance, direction));
}

float densityInGroup(int group, vec3 untexturedRadiance, float span, float cosine) {
    return luminance(untexturedRadiance) * uEmitterGroups[group].z * square(span) / max(abs(cosine), 1e-6);
}

// The density with which `sampleLights` finds a hit. Call it after `materialAt` for the same hit.
float emitterDensity(int row, Intersection hit, vec3 faceNormal, vec3 direction) {
    if (EMITTER_GROUPS == 0) return 0.0;
    int triangle = max(hit.triangle, 0);
    uvec4 groups = texelFetch(uTriangleGroups, min(triangle >> 2, textureSize(uTriangleGroups) - 1));
    int group = int(quadrantOf(vec4(groups), triangle & 3)) - 1;
    float density = chanceOfLight(row, max(group, 0)) *
                    densityInGroup(max(group, 0), materialRow(EMISSION_ROW).rgb, hit.t, dot(faceNormal, direction));
    return group < 0 ? 0.0 : density;
}

LightSample sampleEmitter(int group, vec3 position, vec2 random) {
    int low = int(uEmitterGroups[group].x), high = int(uEmitterGroups[group].y);
    for (int i = 0; i < EMITTER_SEARCH_STEPS; ++i) {
        int middle = (low + high) >> 1;
        bool later = floatsAt(uEmitters, 2 * middle).y <= random.x && low < high;
        low = later ? middle + 1 : low;
        high = later ? high : middle;
    }
    uvec4 entry = texelFetch(uEmitters, 2 * low);
    vec2 shares = uintBitsToFloat(entry.xy);                // Of the group's power, before and up to this triangle.
    vec4 radiance = floatsAt(uEmitters, 2 * low + 1);  // w: whether it is double-sided
    int triangle = int(entry.z);

    float across = sqrt(saturate((random.x - shares.x) / max(shares.y - shares.x, 1e-20)));
    Intersection point = Intersection(triangle, 0.0, across * vec2(1.0 - random.y, random.y), 1.0);
    Face face = faceAt(point);
    vec3 offset = face.position - position, direction = unit(offset);
    float cosine = -dot(face.normal, direction), span = length(offset);
    vec3 emission = radiance.rgb;
#if TEXTURED_EMITTERS
    vec3 unused;
    Material material = materialAt(point, unused);
    emission = material.emission * material.alpha;
#endif
    bool shines = cosine > 0.0 || radiance.w != 0.0;
    float reach = 0.9999 * span - face.error / max(abs(cosine), 1e-6);
    float density = shines && reach > 0.0 ? densityInGroup(group, radiance.rgb, span, cosine) : 0.0;
    return LightSample(direction, reach, emission, density);
}

// Picks one point on one light, as seen from `position`.
LightSample sampleLights(int row, vec3 position, vec2 random) {
    LightSample light = LightSample(vec3(0.0, 1.0, 0.0), 0.0, vec3(0.0), 0.0);
    int node = 0;
    vec2 place = vec2(0.0);
    float chance = 1.0;
    for (int level = 0; level < LIGHT_LEVELS && !ONE_LIGHT; ++level)
        chance *= descend(floatsAt(uGuideRows, row * TEXELS_PER_GUIDE_ROW + node), node, place, random);
    int chosen = ONE_LIGHT ? HAS_SKY * SKY_LIGHT : node - firstNodeOfLevel(LIGHT_LEVELS);
    if (HAS_SKY != 0 && chosen == SKY_LIGHT) light = sampleSky(row, random);
    if (EMITTER_GROUPS > 0 && chosen < EMITTER_GROUPS) light = sampleEmitter(chosen, position, random);
    light.density *= chance;
    return light;
}
