// One step of each path: takes the light that its ray found, aims shadow rays at the lights, and casts the next ray.

#include "paths/wave.glsl"
#include "sampling/inner_facet.glsl"
#include "sampling/punctual_lights.glsl"

// Russian roulette spares a path while it carries more than this share of the light that it finds.
const float FULL_STRENGTH = 0.15;
// The roughness of a punctual light's highlight on a mirror, once a rough surface has scattered the path.
const float SCATTERED_GLINT = 0.3;

uniform sampler2D uHits, uOrigins, uDirections, uThroughputs, uFound;
// With COMPACTED, where each path lies in the wave before (as texture coordinates, or -1), and where it began.
uniform sampler2D uPlaces;
uniform int uMostBounces;
uniform float uLeastRoughness;

struct Path {
    vec2 pixel;
    vec4 origin, direction;
    vec3 throughput;
    // Of the direction. Where no light sample could have found that, it is 0, or -1 if the path has been scattered
    // by a rough surface before.
    float density;
    float history;
};

vec4 written[8];

// A ray without an end carries the material that it is inside, or -1, in the last bits of that end.
float endlessIn(int medium) { return ABSORBS != 0 ? intBitsToFloat(floatBitsToInt(HUGE) + medium + 1) : HUGE; }
int mediumOf(Path path) { return ABSORBS != 0 ? max(floatBitsToInt(path.direction.w) - floatBitsToInt(HUGE), 0) - 1 : -1; }

vec3 absorptionAround(Path path) {
    return mediumOf(path) >= 0 ? rowOfMaterial(max(mediumOf(path), 0), MEDIUM_ROW).rgb : vec3(0.0);
}

float misWeight(Path path, float lightDensity) {
    return path.density > 0.0 ? powerHeuristic(path.density, lightDensity) : 1.0;
}

void aimAtLights(Path path, Scatterer surface, Face face, int row) {
    if (EMITTER_GROUPS + HAS_SKY > 0) {
        LightSample light = sampleLights(row, face.origin, randomPair(path.pixel, 1u));
        float rival;
        vec3 radiance = path.throughput * light.radiance * scatteredToward(surface, light.direction, rival);
        if (light.density > 0.0 && maxOf(radiance) > 0.0 && dot(light.direction, face.normal) > 0.0) {
            written[LIGHT_DIRECTION] = vec4(light.direction, light.reach);
            written[LIGHT] = vec4(radiance * (powerHeuristic(light.density, rival) / light.density), 0.0);
        }
    }
}

void aimAtPunctualLights(Path path, Scatterer surface, Face face, float random) {
    // A mirror's highlight stands in for an infinitely small one. Seen by scattered rays it would be a firefly, and
    // widening it keeps its energy.
    Material material = surface.material;
    float smoothest = material.coat > 0.0 ? min(material.roughness, material.coatRoughness) : material.roughness;
    if (path.density != 0.0 && material.highlightRoughness > smoothest)
        surface.material.highlightRoughness = max(material.highlightRoughness, SCATTERED_GLINT);
    PunctualSample punctual = samplePunctualLights(surface, face.origin, random);
    written[FOUND] += vec4(path.throughput * punctual.unshadowed, 0.0);
    written[PUNCTUAL_DIRECTION] = punctual.direction;
    written[PUNCTUAL] = vec4(path.throughput * punctual.shadowed, 0.0);
}

void castNextRay(Path path, Scattering next, int medium, Face face, float random) {
    // A smoothed normal can send a ray into the triangle. A mirror would turn black there, so its ray is folded back.
    float height = dot(next.direction, face.normal);
    if (next.density == 0.0) next.direction -= 2.0 * min(height, 0.0) * face.normal;
    vec3 throughput = path.throughput * next.weight;
    bool spared = maxOf(throughput) > 0.0 && bouncesOf(path.history) == 0;  // Even a dark surface needs its light.
    float survival = spared ? 1.0 : min(maxOf(throughput) / FULL_STRENGTH, 1.0);
    if (random < survival && (height > 0.0 || next.density == 0.0)) {
        written[DIRECTION] = vec4(next.direction, endlessIn(medium));
        float density = next.density == 0.0 && path.density != 0.0 ? -1.0 : next.density;
        written[THROUGHPUT] = vec4(throughput / survival, density);
    }
}

// All the rays of a step start at one point, so the side of the surface that they leave by is drawn first.
void scatterAt(Path path, Material material, Face face, vec2 random) {
    vec3 toViewer = -path.direction.xyz;
    InnerFacet inner = drawInnerFacet(material, toViewer, randomPair(path.pixel, 3u));
    Scatterer surface = scattererOf(material, toViewer);
    float passing = refracts(material) ? maxOf(surface.layers.transmitted) : 0.0;
    float chance = passing / max(passing + reflectedShare(surface.layers), 1e-9);
    bool passes = refracts(material) && drawLot(chance, random.x);
    bool crosses = VOLUMES != 0 && passes && material.transmits == VOLUME;
    path.throughput /= passes ? chance : 1.0 - chance;
    if (passes) face = Face(-face.normal, face.position, face.error, face.position - face.error * face.normal);
    if (FROSTED != 0 && passes && !crosses) surface = farSideOf(surface);
    if (!crosses) surface.layers.transmitted = vec3(0.0);

    int row = guideRowAt(face.origin, face.normal);
    written[ORIGIN] = vec4(face.origin, 0.0);
    written[FOUND].w = packHistory(bouncesOf(path.history) + 1, row);
    if (!crosses) aimAtLights(path, surface, face, row);
    // The shadow rays of the surfaces before have already brought a punctual light through a sheet.
    if (!crosses && !(passes && path.density != 0.0)) aimAtPunctualLights(path, surface, face, random.y);

    vec2 heading = randomPair(path.pixel, 0u);
    Scattering next = scatter(surface, heading);
    if (crosses) next = transmit(surface, heading);
    next.weight *= innerMasking(inner, toViewer, next.direction, crosses);
    int medium = mediumOf(path);
    if (crosses) medium = mediumBeyond(medium, material.index, material.side > 0.0, material.absorption);
    castNextRay(path, next, medium, face, random.x);
}

void extend(Path path, Intersection hit) {
    vec3 direction = path.direction.xyz;
    int lastRow = guideRowOf(path.history), bounces = bouncesOf(path.history);
    if (hit.triangle < 0) {
        // A ray that has an end has not reached the sky.
        float weight = path.direction.w < HUGE ? 0.0 : misWeight(path, skyDensity(lastRow, direction));
        if (ABSORBS != 0) path.throughput *= unabsorbed(absorptionAround(path), HUGE);
        written[FOUND] = vec4(path.throughput * skyRadiance(direction) * weight, 0.0);
        return;
    }
    vec3 position;
    Material material = materialAt(hit, position);
    Face face = faceAt(hit);
    // A path that began inside a volume learns so only as it leaves.
    vec3 absorption = mediumOf(path) < 0 && hit.side < 0.0 ? material.absorption : absorptionAround(path);
    if (ABSORBS != 0) path.throughput *= unabsorbed(absorption, hit.t - path.origin.w);
    float weight = misWeight(path, emitterDensity(lastRow, hit, face.normal, direction));
    if (COATED != 0 && path.density <= 0.0) weight *= layersOf(material, -direction).underCoat;  // Light samples ignore it.
    written[FOUND] = vec4(path.throughput * material.alpha * material.emission * weight, path.history);

    vec2 random = randomPair(path.pixel, 2u);
    vec3 unbent = MAX_LAYERS > 1 ? unbentShareOf(material, direction) : vec3(0.0);
    float through = maxOf(unbent);
    if (MAX_LAYERS > 1 && drawLot(through, random.x)) {
        written[ORIGIN] = vec4(path.origin.xyz, hit.t * JUST_BEYOND);
        written[DIRECTION] = path.direction;
        written[THROUGHPUT] = vec4(path.throughput * unbent / through, path.density);
    } else if (LIT != 0 && bounces < uMostBounces) {
        path.throughput *= material.alpha / max(1.0 - through, 1e-6);
        material.roughness = max(material.roughness, uLeastRoughness);
        material.coatRoughness = max(material.coatRoughness, uLeastRoughness);
        scatterAt(path, material, face, random);
    }
}

bool shadePixel() {
    vec4 places = COMPACTED != 0 ? fetch(uPlaces, pixelUv) : vec4(pixelUv, pixelCenter);
    vec4 throughput = fetch(uThroughputs, places.xy);
    Path path = Path(places.zw, fetch(uOrigins, places.xy), fetch(uDirections, places.xy), throughput.rgb, throughput.a,
                     fetch(uFound, places.xy).w);
    for (int i = 0; i < 8; ++i) written[i] = vec4(0.0);
    if (places.x >= 0.0 && path.direction.w > 0.0) extend(path, unpackHit(fetch(uHits, pixelUv)));
    for (int i = 0; i < OUTPUT_COUNT; ++i) outputs[i] = written[i];
    return true;
}
