// Carries each refracted ray through the volumes on screen, and leaves the methods the straight line that remains
// (after Wyman 2005). The layers are the volumes' nearest faces, with normals that point out, and the opaque surfaces.

#define OUTPUT_COUNT 3
#define LAYER_COUNT (BOUNDARY_LAYERS + 1)

#include "common/pixel_pass.glsl"
#include "common/random.glsl"
#include "reflections/medium.glsl"
#include "reflections/peeled_layers.glsl"

const int OPAQUE_LAYER = BOUNDARY_LAYERS;
const int MOST_CROSSINGS = 10;

uniform sampler2D uLayers[LAYER_COUNT];
uniform uint uPathIndex, uPathIndexBits, uPathSeed;

uint entered;  // A bit for each material that the ray is inside. Volumes may overlap, as a drink and its glass do.

uint bitOf(int material) { return 1u << (material & 31); }
bool isInside(vec4 texel) { return (entered & bitOf(int(texel.z))) != 0u; }

vec4 layerTexel(int layer, vec2 uv) { return fetch(uLayers[layer], uv); }
bool stopsAt(int layer, vec4 texel, float cosine) { return layer != OPAQUE_LAYER && isInside(texel) ? cosine > 0.0 : cosine < 0.0; }

vec3 normalIfAlike(int layer, vec2 uv, Surfel face) {
    Surfel other = unpackSurfel(layerTexel(layer, uv));
    bool alike = dot(other.normal, face.normal) > 0.95 && abs(other.depth - face.depth) < 16.0 * pixelWidthAt(face.depth);
    return layer != OPAQUE_LAYER && alike ? other.normal : vec3(0.0);
}

// Interpolated between the pixels that show the same face.
vec3 smoothNormalAt(vec2 uv, Surfel face) {
    vec2 pixel = uv * uViewSize - 0.5;
    vec3 sum = 1e-3 * face.normal;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 place = floor(pixel) + vec2(corner & 1, corner >> 1), weights = 1.0 - abs(place - pixel);
#define ADD_NORMAL(layer) sum += weights.x * weights.y * normalIfAlike(layer, (place + 0.5) / uViewSize, face)
        FOR_EACH_LAYER(ADD_NORMAL);
    }
    return unit(sum);
}

// Reflects or refracts the ray. With too few rays to draw lots, it goes the way that most of the light does.
void turnAt(Crossing crossing, uint turn, inout Ray ray, inout vec3 throughput, inout int medium) {
    Surfel face = unpackSurfel(crossing.texel);
    int material = int(crossing.texel.z);
    bool inside = isInside(crossing.texel);
    throughput *= unabsorbed(absorptionOf(medium), crossing.t);
    ray.origin += crossing.t * ray.direction;
    vec3 toViewer = -ray.direction;
    vec3 normal = facingViewer((inside ? -1.0 : 1.0) * smoothNormalAt(toScreen(ray.origin).xy, face), toViewer);
    uvec2 pixel = uvec2(pixelCenter);
    if (RAYS_SAMPLED != 0 && face.roughness > SMOOTH_ROUGHNESS) {
        vec2 random = blueSobol(pixel, uPathIndex, uPathIndexBits, uPathSeed + 0x100u * turn);
        normal = sampleFacet(evenFacets(normal, square(face.roughness)), toViewer, random);
    }
    float eta = inside ? 1.0 / iorOf(material) : iorOf(material);
    float lot = uPathIndexBits < 3u ? 0.5 : blueSobol(pixel, uPathIndex, uPathIndexBits, ~uPathSeed - turn).x;
    bool passes = lot >= dielectricFresnel(dot(toViewer, normal), eta);
    ray.direction = passes ? refracted(toViewer, normal, eta) : reflect(-toViewer, normal);
    if (passes) {
        throughput *= unpackShare(crossing.texel.w);
        entered ^= bitOf(material);
        medium = mediumBeyond(medium, material, !inside, absorptionOf(material));
    }
}

bool isSeen(vec3 point) {
    vec2 uv = toScreen(point).xy;
    return isInView(point, uv) && depthOf(point) < layerTexel(OPAQUE_LAYER, uv).x;
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    vec4 throughput = fetch(uThroughput, pixelUv), lobe = fetch(uRaySurface, pixelUv);
    int medium = mediumAt(pixelUv);
    bool inside = isEntry(lobe.zw) && isVolume(refractingMaterial(lobe.zw));
    entered = inside ? bitOf(refractingMaterial(lobe.zw)) : 0u;
    // Water may have no bottom, or one under the ground. Its rays must not leave by a face that cannot be seen.
    float opaque = layerTexel(OPAQUE_LAYER, pixelUv).x, back = layerTexel(1, pixelUv).x;
    bool holdsGround = inside && opaque < back;
    bool goesOn = unpackState(throughput) != NO_RAY && !(inside && back == NO_DEPTH);

    for (uint turn = 1u; turn <= uint(MOST_CROSSINGS) && goesOn; ++turn) {
        Crossing unconfirmed;
        Crossing crossing = firstCrossing(ray, vec2(0.0, HUGE), unconfirmed);
        if (crossing.layer < 0 && isInside(unconfirmed.texel)) crossing = unconfirmed;
        goesOn = crossing.layer >= 0 && crossing.layer != OPAQUE_LAYER && crossing.t < 2.0 * distance(uLayersMin, uLayersMax);
        if (goesOn && entered != 0u && holdsGround) goesOn = isSeen(ray.origin + crossing.t * ray.direction);
        if (goesOn) turnAt(crossing, turn, ray, throughput.rgb, medium);
        REPEAT_IF(turn < uint(MOST_CROSSINGS) && goesOn);
    }
    outputs[0] = packRay(ray);
    outputs[1] = throughput;
    outputs[2] = packRayDetail(medium, max(min(opaque, 1e15) - lobe.x, 0.0), EVEN_REFLECTION);
    return true;
}
