// Waves on water, as a sum of sines over the world's XZ plane.

#include "common/math.glsl"

uniform float uTime;  // In seconds.

// `waves` holds their slope, and the longest one's wavenumber and angular frequency. Only faces that look up ripple.
vec3 rippledNormal(vec3 normal, vec3 position, vec3 waves) {
    const int WAVES = 10;
    const float SHORTENING = 1.21;
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 heading = vec2(0.96, 0.28), slope = vec2(0.0);
    float wavenumber = waves.y, frequency = waves.z, drift = 0.0;
    for (int i = 0; i < WAVES; ++i) {
        // Each wave rides on the one before, which keeps their crests from running straight.
        float phase = wavenumber * dot(heading, position.xz) - mod(frequency * uTime, 2.0 * PI) + drift + float(i);
        drift = 0.8 * sin(phase);
        slope += heading * cos(phase);
        heading = GOLDEN_TURN * heading;
        wavenumber *= SHORTENING;
        frequency *= sqrt(SHORTENING);  // As in deep water.
    }
    slope *= waves.x * sqrt(2.0 / float(WAVES)) * max(normal.y, 0.0);
    return unit(normal - vec3(slope.x, 0.0, slope.y));
}
