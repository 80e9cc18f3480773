// Ends a path with one more cone. A lobe that is too wide for that takes the baked light, if there is any.

#include "reflections/sdf/cone.glsl"

#define LOOKUP_IS_NORMALISED

uniform vec3 uTypicalLight;

bool takesBakedLight(Ray ray) { return FIELD_HAS_BAKED_LIGHT != 0 && ray.spread > 0.25; }

vec3 lookUp(Ray ray) {
    if (takesBakedLight(ray)) return uTypicalLight;
    ConeEnd end = traceCone(ray);
    vec3 onHit = end.specular.a < 0.0 ? vec3(unpackBakedLight(end.specular.a)) : uTypicalLight;
    return end.radiance + end.specular.rgb * onHit;
}

float scaleToBakedLight(Ray ray, Surfel surfel, float light) {
    return takesBakedLight(ray) ? light / max(luminance(uTypicalLight), 1e-20) : 1.0;
}
