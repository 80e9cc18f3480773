// Gathers the light that reaches one side of a vertex. Rays go out by the cosine and, since those seldom find a small
// lamp, toward emissive triangles too; the balance heuristic joins the two (Veach and Guibas 1995).

#include "common/pixel_pass.glsl"
#include "common/filtered_cubes.glsl"
#include "common/random.glsl"
#include "surface/lighting.glsl"
#include "tracing/hit.glsl"

uniform usamplerBuffer uSites, uEmitters;
uniform int uSiteCount, uEmitterCount;
uniform float uKind;  // Of the sites to gather at: 1 is static, and 2 dynamic.
uniform int uDraw, uDrawCount;
uniform uint uSeed;

float powerUpTo(int emitter) { return emitter < 0 ? 0.0 : floatsAt(uEmitters, emitter).y; }

// A point on an emitter, in proportion to power.
vec3 sampleEmitters(vec2 random, out int triangle) {
    float power = random.x * powerUpTo(uEmitterCount - 1);
    int low = 0, high = uEmitterCount - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (powerUpTo(middle) > power) high = middle; else low = middle + 1;
    }
    triangle = int(texelFetch(uEmitters, low).x);
    float across = sqrt(saturate((power - powerUpTo(low - 1)) / max(powerUpTo(low) - powerUpTo(low - 1), 1e-30)));
    vec3 farEdge = mix(floatsAt(uTriangles, 4 * triangle + 1).xyz, floatsAt(uTriangles, 4 * triangle + 2).xyz, random.y);
    return floatsAt(uTriangles, 4 * triangle).xyz + across * farEdge;
}

// The density, per solid angle, with which `sampleEmitters` finds the current hit.
float emitterDensity(Intersection hit, vec3 direction) {
    if (HAS_EMITTERS == 0 || materialRow(4).y != 0.0) return 0.0;
    int first = 4 * max(hit.triangle, 0);
    vec3 normal = unit(cross(unit(floatsAt(uTriangles, first + 1).xyz), unit(floatsAt(uTriangles, first + 2).xyz)));
    float perArea = luminance(materialRow(1).rgb) / powerUpTo(uEmitterCount - 1);
    return perArea * square(hit.t) / max(abs(dot(normal, direction)), 1e-6);
}

// `aimedAt` is the emitter that the ray was sent to, or -1 for a ray by the cosine.
vec3 lightAlong(vec3 origin, vec3 direction, float cosineDensity, int aimedAt) {
    vec3 light = vec3(0.0);
    float visibility = 1.0, after = 0.0;
    for (int layer = 0; layer < MAX_LAYERS && visibility > 1e-3; ++layer) {
        Intersection hit = intersectScene(origin, direction, after);
        if (hit.triangle < 0) break;
        vec3 position;
        Material material = materialAt(hit, position);
        if (aimedAt < 0 || aimedAt == hit.triangle) {
            float share = cosineDensity / max(cosineDensity + emitterDensity(hit, direction), 1e-30);
            light += visibility * material.alpha * material.emission * share;
        }
        // A glossy surface passes its light on as if it were matte, which keeps the energy and adds no noise.
        material.emission = vec3(0.0);
        material.highlightRoughness = 1.0;
        Shading shading = shade(material, position, -direction);
        if (aimedAt < 0) light += visibility * (shading.radiance + shading.specular * material.bakedLight);
        visibility *= 1.0 - material.coverage;
        after = hit.t * 1.00001;
        if (MAX_LAYERS > 1) REPEAT_IF(visibility > 1e-3);
    }
    return aimedAt < 0 ? light + visibility * filteredRadiance(0.0, direction, 0.3) : light;
}

bool shadePixel() {
    // Fronts fill the left half of a row. Among them, the backs, which mostly cast no rays, would idle half the lanes.
    ivec2 pixel = ivec2(pixelCenter);
    int site = pixel.y * SITES_PER_ROW + 2 * pixel.x % SITES_PER_ROW + 2 * pixel.x / SITES_PER_ROW;
    vec4 origin = floatsAt(uSites, 2 * min(site, uSiteCount - 1));
    vec3 normal = floatsAt(uSites, 2 * min(site, uSiteCount - 1) + 1).xyz;
    int rays = site < uSiteCount && origin.w == uKind ? RAYS_PER_DRAW : 0;
    int kindsOfRay = HAS_EMITTERS != 0 ? 2 : 1;
    int count = uDrawCount * RAYS_PER_DRAW / kindsOfRay;

    vec3 sum = vec3(0.0);
    for (int i = 0; i < rays; ++i) {
        // Neighbouring sites cast nearly the same rays at a time, which keeps the BVH's walk coherent.
        int index = (uDraw * RAYS_PER_DRAW + i) / kindsOfRay;
        vec2 shift = toUnitSquare(uvec2(hash(uint(site) + (uSeed << 24)), hash(~uint(site) + (uSeed << 24))));
        vec2 random = fract(hammersley(index, count) + shift * inversesqrt(float(count)));
        float turn = 2.0 * PI * random.x;
        vec3 direction = frameAround(normal) * vec3(sqrt(random.y) * vec2(cos(turn), sin(turn)), sqrt(1.0 - random.y));
        int aimedAt = -1;
        if (HAS_EMITTERS != 0 && i % 2 == 1) direction = unit(sampleEmitters(random, aimedAt) - origin.xyz);
        sum += lightAlong(origin.xyz, direction, max(dot(direction, normal), 0.0) / PI, aimedAt);
        REPEAT_IF(i + 1 < rays);
    }
    outputs[0] = vec4(sum / float(count), 0.0);
    return true;
}
