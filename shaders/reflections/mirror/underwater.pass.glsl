// Traces the rays that flat water refracts through the image of what lies under it. The view here is that image's.

#define LAYER_COUNT 1

#include "reflections/answer.glsl"
#include "reflections/peeled_layers.glsl"

uniform sampler2D uImage, uImageSurface;
uniform vec4 uBelow;

vec4 layerTexel(int layer, vec2 uv) { return fetch(uImageSurface, uv); }
bool stopsAt(int layer, vec4 texel, float cosine) { return cosine < 0.0; }

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    bool sinks = dot(uBelow, vec4(ray.origin, 1.0)) > 0.0 && dot(uBelow.xyz, ray.direction) > 0.0;
    Crossing unconfirmed;
    Crossing crossing = firstCrossing(ray, vec2(0.0, sinks ? HUGE : 0.0), unconfirmed);
    if (sinks) countRay();
    if (crossing.layer < 0) return false;
    answer(textureLod(uImage, toScreen(ray.origin + crossing.t * ray.direction).xy, 0.0).rgb, crossing.t);
    return true;
}
