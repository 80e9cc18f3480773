// Convolves a cube face with a GGX lobe seen head-on (Karis 2013).

#include "common/ggx.glsl"
#include "common/random.glsl"
#include "common/view.glsl"

uniform samplerCubeArray uSource;
uniform float uCube;
uniform float uAlpha;
uniform int uTaps;

in vec2 vUv;

layout(location = 0) out vec4 oRadiance;

void main() {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    mat3 frame = frameAround(normalize(viewRay(vUv)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < uTaps; ++i) {
        vec3 toLight = reflect(-UP, sampleVisibleNormal(UP, uAlpha, hammersley(i, uTaps)));
        sum += max(toLight.z, 0.0) * vec4(textureLod(uSource, vec4(frame * toLight, uCube), 0.0).rgb, 1.0);
    }
    oRadiance = sum / sum.a;
}
