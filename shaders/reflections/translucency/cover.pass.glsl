// Lays the translucent surfaces that a ray crosses over the answer that a method has just given. Their reflections come
// from the `lookUp` before this file.
//
// A texel's third float is 1 if it is double-sided, plus 2 if it refracts, plus half of what it reflects head-on. Its
// fourth is what it transmits.

#define OUTPUT_COUNT 2
#define LAYER_COUNT VEIL_LAYERS

#include "common/pixel_pass.glsl"
#include "common/radiance.glsl"
#include "reflections/peeled_layers.glsl"

uniform sampler2D uLayers[LAYER_COUNT], uLayerColors[LAYER_COUNT];
uniform sampler2D uAnswer, uHitSpecular, uHitSurface, uStates;
uniform int uSkipsRefractors;  // A refracted ray has been carried through those already.
uniform int uCoversMisses;

vec4 layerTexel(int layer, vec2 uv) { return fetch(uLayers[layer], uv); }

bool stopsAt(int layer, vec4 texel, float cosine) {
    int traits = int(texel.z);
    return (cosine < 0.0 || (traits & 1) != 0) && (traits < 2 || uSkipsRefractors == 0);
}

void passThrough(Crossing crossing, Ray ray, inout vec3 radiance, inout vec3 visibility) {
    vec3 point = ray.origin + crossing.t * ray.direction;
    vec4 color = vec4(0.0);
#define PICK_COLOR(n) color = n == crossing.layer ? fetch(uLayerColors[n], crossing.uv) : color
    FOR_EACH_LAYER(PICK_COLOR);
    Surfel face = unpackSurfel(crossing.texel);
    float cosine = -dot(face.normal, ray.direction), f0 = 2.0 * fract(crossing.texel.z);
    float grazing = f0 > 0.0 ? schlickWeight(abs(cosine)) * square(1.0 - face.roughness) : 0.0;
    vec3 reflection = lookUp(lobeRay(point, sign(cosine) * face.normal, max(face.roughness, ray.spread), -ray.direction));
    radiance += visibility * (color.rgb + color.a * mix(f0, 1.0, grazing) * reflection);
    visibility *= 1.0 - color.a + color.a * (1.0 - grazing) * unpackShare(crossing.texel.w);
}

bool shadePixel() {
    vec4 found = fetch(uAnswer, pixelUv), specular = fetch(uHitSpecular, pixelUv);
    bool asked = fetch(uStates, pixelUv).r == WANTS_TRACE && (found.a > 0.0 || uCoversMisses != 0);
    vec3 radiance = vec3(0.0), visibility = vec3(1.0);
    Ray ray = rayAt(pixelUv);
    float span = found.a > 0.0 ? surfaceDepthAt(uHitSurface, pixelUv) : 0.0;
    vec2 limits = vec2(0.0, span > 2.0 * SHORTEST_DEPTH ? span : HUGE);
    for (int i = 0; i < LAYER_COUNT && asked; ++i) {
        // The ray must not find the surface that it leaves.
        limits.x += 2.0 * pixelWidthAt(max(depthOf(ray.origin), 0.0));
        Crossing unconfirmed;
        Crossing crossing = firstCrossing(ray, limits, unconfirmed);
        asked = crossing.layer >= 0;
        if (asked) passThrough(crossing, ray, radiance, visibility);
        limits.x = crossing.t;
        REPEAT_IF(i + 1 < LAYER_COUNT && asked);
    }
    outputs[0] = vec4(limitRadiance(radiance) + visibility * found.rgb, found.a + (1.0 - found.a) * luminance(1.0 - visibility));
    outputs[1] = vec4(visibility * specular.rgb, specular.a);
    return true;
}
