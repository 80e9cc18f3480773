// Aims a shadow ray at one of the point, spot and directional lights.

#include "sampling/scattering.glsl"

struct PunctualSample {
    vec4 direction;   // w is the distance to the light, or 0 if there is none to test.
    vec3 shadowed;    // The radiance that is reflected if that ray gets through. It stands for all lights with shadows.
    vec3 unshadowed;  // The radiance that is reflected of the lights that cast no shadows.
};

// Picks a light in proportion to what it would add.
PunctualSample samplePunctualLights(Scatterer surface, vec3 position, float random) {
    PunctualSample chosen = PunctualSample(vec4(0.0), vec3(0.0), vec3(0.0));
#if LIT && END_OF_CUBE_LAMPS > 0
    float sum = 0.0;
    for (int i = 0; i < END_OF_CUBE_LAMPS; ++i) {
        bool directional = i < END_OF_SUNS || (i >= END_OF_LAMPS && i < END_OF_SHADOWED_SUNS);
        Incidence incidence = incidenceAt(position, uLights[i], directional);
        vec3 radiance = uLights[i].intensity.rgb * incidence.falloff *
                        reflectance(surface.material, surface.layers, surface.toViewer, incidence.toLight);
        float weight = i < END_OF_LAMPS ? 0.0 : maxOf(radiance);
        if (i < END_OF_LAMPS) chosen.unshadowed += radiance;
        sum += weight;
        if (drawLot(weight / max(sum, 1e-30), random)) {
            chosen.direction = vec4(incidence.toLight, directional ? HUGE : 0.9999 * incidence.span);
            chosen.shadowed = radiance / weight;
        }
        REPEAT_IF(i + 1 < END_OF_CUBE_LAMPS);
    }
    chosen.shadowed *= sum;
#endif
    return chosen;
}
