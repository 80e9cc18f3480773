// A reflected ray, in world space.

#include "common/math.glsl"

struct Ray {
    vec3 origin;
    float spread;  // The roughness that a prefiltered lookup should add.
    vec3 direction;
};

// One ray for a whole lobe. A rough lobe leans toward the normal (Lagarde and de Rousiers 2014).
Ray lobeRay(vec3 origin, vec3 normal, float roughness, vec3 toViewer) {
    float alpha = square(roughness);
    float lean = (1.0 - alpha) * (sqrt(max(1.0 - alpha, 0.0)) + alpha);
    return Ray(origin, roughness, normalize(mix(normal, reflect(-toViewer, normal), lean)));
}
