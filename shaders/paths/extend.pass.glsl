// One step of each path: takes the light that its ray found, aims shadow rays at the lights, and casts the next ray.

#include "paths/wave.glsl"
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

float misWeight(Path path, float lightDensity) {
    return path.density > 0.0 ? powerHeuristic(path.density, lightDensity) : 1.0;
}

void aimAtLights(Path path, Scatterer surface, Face face, int row, float random) {
    if (EMITTER_GROUPS + HAS_SKY > 0) {
        LightSample light = sampleLights(row, face.origin, randomPair(path.pixel, 1u));
        float rival;
        vec3 radiance = path.throughput * light.radiance * scatteredToward(surface, light.direction, rival);
        if (light.density > 0.0 && maxOf(radiance) > 0.0 && dot(light.direction, face.normal) > 0.0) {
            written[LIGHT_DIRECTION] = vec4(light.direction, light.reach);
            written[LIGHT] = vec4(radiance * (powerHeuristic(light.density, rival) / light.density), 0.0);
        }
    }
    // A mirror's highlight stands in for an infinitely small one. Seen by scattered rays it would be a firefly, and
    // widening it keeps its energy.
    bool glints = path.density != 0.0 && surface.material.highlightRoughness > surface.material.roughness;
    if (glints) surface.material.highlightRoughness = SCATTERED_GLINT;
    PunctualSample punctual = samplePunctualLights(surface, face.origin, random);
    written[FOUND] += vec4(path.throughput * punctual.unshadowed, 0.0);
    written[PUNCTUAL_DIRECTION] = punctual.direction;
    written[PUNCTUAL] = vec4(path.throughput * punctual.shadowed, 0.0);
}

void castNextRay(Path path, Scatterer surface, Face face, float random) {
    Scattering next = scatter(surface, randomPair(path.pixel, 0u));
    // A smoothed normal can send a ray into the triangle. A mirror would turn black there, so its ray is folded back.
    float height = dot(next.direction, face.normal);
    if (next.density == 0.0) next.direction -= 2.0 * min(height, 0.0) * face.normal;
    vec3 throughput = path.throughput * next.weight;
    bool spared = maxOf(throughput) > 0.0 && bouncesOf(path.history) == 0;  // Even a dark surface needs its light.
    float survival = spared ? 1.0 : min(maxOf(throughput) / FULL_STRENGTH, 1.0);
    if (random < survival && (height > 0.0 || next.density == 0.0)) {
        written[DIRECTION] = vec4(next.direction, HUGE);
        float density = next.density == 0.0 && path.density != 0.0 ? -1.0 : next.density;
        written[THROUGHPUT] = vec4(throughput / survival, density);
    }
}

void extend(Path path, Intersection hit) {
    vec3 direction = path.direction.xyz;
    int lastRow = guideRowOf(path.history), bounces = bouncesOf(path.history);
    if (hit.triangle < 0) {
        // A ray that has an end has not reached the sky.
        float weight = path.direction.w < HUGE ? 0.0 : misWeight(path, skyDensity(lastRow, direction));
        written[FOUND] = vec4(path.throughput * skyRadiance(direction) * weight, 0.0);
        return;
    }
    vec3 position;
    Material material = materialAt(hit, position);
    Face face = faceAt(hit);
    float weight = misWeight(path, emitterDensity(lastRow, hit, face.normal, direction));
    vec3 emitted = material.alpha * material.emission * weight;
    written[FOUND] = vec4(path.throughput * emitted, path.history);

    vec2 random = randomPair(path.pixel, 2u);
    float through = MAX_LAYERS > 1 ? transmittanceOf(material, direction) : 0.0;
    if (MAX_LAYERS > 1 && drawLot(through, random.x)) {
        written[ORIGIN] = vec4(path.origin.xyz, hit.t * JUST_BEYOND);
        written[DIRECTION] = path.direction;
        written[THROUGHPUT] = vec4(path.throughput, path.density);
    } else if (LIT != 0 && bounces < uMostBounces) {
        path.throughput *= material.alpha / max(1.0 - through, 1e-6);
        material.roughness = max(material.roughness, uLeastRoughness);
        material.highlightRoughness = max(material.highlightRoughness, uLeastRoughness);
        Scatterer surface = scattererOf(material, -direction);
        int row = guideRowAt(face.origin, face.normal);
        written[ORIGIN] = vec4(face.origin, 0.0);
        written[FOUND].w = packHistory(bounces + 1, row);
        aimAtLights(path, surface, face, row, random.y);
        castNextRay(path, surface, face, random.x);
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
