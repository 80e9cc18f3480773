// Convolves a cube face with a GGX lobe; see PrefilterKernel in core/render/filtered_cubes.cpp.

#define CUBE_OUTPUT

#include "common/cube.glsl"
#include "common/math.glsl"
#include "common/pixel_pass.glsl"

uniform samplerCubeArray uPyramid;
uniform vec4 uTaps[128];  // As FilteredCubes::mostTaps.
uniform int uTapCount;
uniform samplerCubeArray uSource;  // Its level uSourceLevel is the next rougher one.
uniform float uSourceLevel;
uniform float uTailShare;

bool shadePixel() {
    mat3 frame = frameAround(normalize(cubeDirection(pixelLayer % 6, pixelUv)));
    float cube = float(pixelLayer / 6);
    vec3 core = vec3(0.0);
    for (int i = 0; i < uTapCount; ++i) {
        core += length(uTaps[i].xyz) * textureLod(uPyramid, vec4(frame * uTaps[i].xyz, cube), uTaps[i].w).rgb;
        REPEAT_IF(i + 1 < uTapCount);
    }
    vec3 tail = textureLod(uSource, vec4(frame[2], cube), uSourceLevel).rgb;
    outputs[0] = vec4(mix(core, tail, uTailShare), 1.0);
    return true;
}
