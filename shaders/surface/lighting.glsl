// Lights a material with everything but its reflections, which the methods add.

#include "common/radiance.glsl"
#include "surface/lobes.glsl"

struct Shading {
    vec3 radiance;
    vec3 specular;     // What the radiance over the base's specular lobe is to be multiplied by.
    vec3 seenThrough;  // The share of what lies straight behind it.
    Layers layers;
};

#if LIT
#include "surface/shadows.glsl"

layout(std140, binding = 0) uniform Lights { Light uLights[END_OF_CUBE_LAMPS > 0 ? END_OF_CUBE_LAMPS : 1]; };

uniform vec4 uAmbient[9];

vec3 ambientLight(vec3 n) {
    vec4 sum = uAmbient[0] + uAmbient[1] * n.x + uAmbient[2] * n.y + uAmbient[3] * n.z + uAmbient[4] * (n.x * n.y) +
               uAmbient[5] * (n.y * n.z) + uAmbient[6] * (n.x * n.z) + uAmbient[7] * (3.0 * n.y * n.y - 1.0) +
               uAmbient[8] * (n.x * n.x - n.z * n.z);
    return max(sum.rgb, 0.0);
}

// What reaches a point from a light, were there no shadows.
struct Incidence {
    vec3 toLight;
    float falloff;
    float span;  // The distance; 1 for a directional light.
};

Incidence incidenceAt(vec3 position, Light light, bool directional) {
    vec3 backward = -light.directionAndTexel.xyz;
    if (directional) return Incidence(backward, 1.0, 1.0);
    vec3 offset = light.positionAndRange.xyz - position;
    float distance2 = max(dot(offset, offset), 1e-18);
    float cone = dot(unit(offset), backward) * light.coneAndCube.x + light.coneAndCube.y;
    float falloff = square(saturate(cone)) * saturate(1.0 - square(distance2 * light.positionAndRange.w)) / distance2;
    return Incidence(unit(offset), falloff, sqrt(distance2));
}

// The first light from `i` on that reaches the surface, or `end`.
int nextReaching(int i, int end, bool directional, vec3 position, vec3 normal) {
    while (i < end) {
        Incidence incidence = incidenceAt(position, uLights[i], directional);
        if (incidence.falloff * dot(incidence.toLight, normal) > 0.0) break;
        ++i;
        REPEAT_IF(i < end);
    }
    return i;
}

// All arguments before `material` are constants, so each call compiles to a loop over one kind of light.
vec3 directLight(int first, int end, bool directional, int shadow, Material material, Layers layers, vec3 position,
                 vec3 toViewer) {
    // The search pays among shadowed spots, most of which miss a point. llvmpipe would run a lone one all the same.
    bool skips = shadow == TILE_SHADOW && !directional && end - first > 1 && FROSTED == 0;
    vec3 radiance = vec3(0.0);
    int i = skips ? nextReaching(first, end, directional, position, material.normal) : first;
    while (i < end) {
        Light light = uLights[i];
        Incidence incidence = incidenceAt(position, light, directional);
        vec3 lift = material.smoothNormal * (light.directionAndTexel.w * incidence.span);
        // Glass would otherwise lie in its own tinted shadow.
        bool tinted = maxOf(material.transmitted) == 0.0;
        vec3 arriving = incidence.falloff * lightVisibility(light, directional, shadow, position, lift, tinted);
        radiance += light.intensity.rgb * arriving * reflectance(material, layers, toViewer, incidence.toLight);
        i = skips ? nextReaching(i + 1, end, directional, position, material.normal) : i + 1;
        REPEAT_IF(i < end);
    }
    return radiance;
}

Shading shade(Material material, vec3 position, vec3 toViewer) {
    Layers layers = layersOf(material, toViewer);
    vec3 radiance = layers.underCoat * material.emission;
    vec3 indirect = BAKED_LIGHT != 0 ? material.bakedLight : ambientLight(material.normal);
    // A sheen's lobe is so wide that it takes the diffuse light.
    if (DIFFUSE != 0) radiance += (layers.diffuse + layers.sheen) * material.occlusion * indirect;
    radiance += directLight(0, END_OF_SUNS, true, NO_SHADOW, material, layers, position, toViewer);
    radiance += directLight(END_OF_SUNS, END_OF_LAMPS, false, NO_SHADOW, material, layers, position, toViewer);
    radiance += directLight(END_OF_LAMPS, END_OF_SHADOWED_SUNS, true, TILE_SHADOW, material, layers, position, toViewer);
    radiance += directLight(END_OF_SHADOWED_SUNS, END_OF_TILE_LAMPS, false, TILE_SHADOW, material, layers, position, toViewer);
    radiance += directLight(END_OF_TILE_LAMPS, END_OF_CUBE_LAMPS, false, CUBE_SHADOW, material, layers, position, toViewer);
    vec3 seenThrough = 1.0 - material.alpha + (refracts(material) ? vec3(0.0) : material.alpha * layers.transmitted);
    return Shading(limitRadiance(radiance) * material.alpha, layers.specular * material.alpha, seenThrough, layers);
}
#else
Shading shade(Material material, vec3 position, vec3 toViewer) {
    Layers none = Layers(0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0, vec3(0.0), vec3(0.0));
    return Shading(limitRadiance(material.emission) * material.alpha, vec3(0.0), vec3(1.0 - material.alpha), none);
}
#endif
