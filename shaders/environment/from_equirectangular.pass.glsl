// One cube face from a latitude-longitude map that is centred on -Z.

#define CUBE_OUTPUT

#include "common/cube.glsl"
#include "common/pixel_pass.glsl"
#include "common/radiance.glsl"

uniform sampler2D uMap;
uniform int uTapsAcross;  // Enough to meet every texel, or a small sun could fall between taps.
uniform float uRotation;
uniform float uIntensity;

bool shadePixel() {
    vec3 sum = vec3(0.0);
    for (int y = 0; y < uTapsAcross; ++y) {
        for (int x = 0; x < uTapsAcross; ++x) {
            vec2 pixel = floor(pixelCenter) + (vec2(x, y) + 0.5) / float(uTapsAcross);
            vec3 direction = cubeDirection(pixelLayer, pixel * uUvPerPixel);
            float longitude = atan(direction.x, -direction.z + 1e-9) + uRotation;
            float fromZenith = atan(length(direction.xz), direction.y);
            sum += textureLod(uMap, vec2(0.5 + longitude / (2.0 * PI), fromZenith / PI), 0.0).rgb;
        }
    }
    outputs[0] = vec4(limitRadiance(sum * uIntensity / square(float(uTapsAcross))), 1.0);
    return true;
}
