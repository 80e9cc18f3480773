// Starts a path from each of a batch of points, as if a white matte surface lay there.

#include "paths/wave.glsl"

uniform sampler2D uPositions, uNormals;

// It is both the density of the scattered ray, and BRDF x cosine.
float matteDensity(vec3 normal, vec3 direction) {
    return normal == vec3(0.0) ? 0.25 / PI : max(dot(normal, direction), 0.0) / PI;
}

bool shadePixel() {
    vec4 position = fetch(uPositions, pixelUv);
    vec3 normal = unit(fetch(uNormals, pixelUv).xyz);
    bool exists = position.w != 0.0;
    int row = guideRowAt(position.xyz, normal);

    vec2 random = randomPair(pixelCenter, 0u);
    vec3 direction = normal == vec3(0.0) ? sampleSphere(random) : frameAround(normal) * sampleCosine(random);
    LightSample light = sampleLights(row, position.xyz, randomPair(pixelCenter, 1u));
    float rival = matteDensity(normal, light.direction);
    bool lit = exists && light.density > 0.0 && rival > 0.0;

    outputs[ORIGIN] = vec4(position.xyz, 0.0);
    outputs[DIRECTION] = exists ? vec4(direction, HUGE) : vec4(0.0);
    outputs[THROUGHPUT] = vec4(vec3(1.0), max(matteDensity(normal, direction), 1e-20));
    outputs[FOUND] = vec4(vec3(0.0), packHistory(0, row));
    outputs[LIGHT_DIRECTION] = lit ? vec4(light.direction, light.reach) : vec4(0.0);
    float weight = rival / light.density * powerHeuristic(light.density, rival);
    outputs[LIGHT] = lit ? vec4(light.radiance * weight, 0.0) : vec4(0.0);
    return true;
}
