// A probe's radiance from its G-buffer, with reflections from the `lookUp` that comes before this file.

#define CUBE_OUTPUT

#include "common/cube.glsl"
#include "common/pixel_lookup.glsl"
#include "common/pixel_pass.glsl"
#include "common/radiance.glsl"
#include "reflections/probe/surfaces.glsl"

uniform vec4 uEyes[EYE_COUNT];

bool shadePixel() {
    int probe = pixelLayer / 6;
    // The bilinear reads average the four texels that this one covers. The surface is that of the first of them.
    vec3 center = cubeDirection(pixelLayer % 6, pixelUv);
    vec3 corner = cubeDirection(pixelLayer % 6, pixelUv - 0.25 * uUvPerPixel);
    Surfel surfel = unpackSurfel(probeTexel(uProbeSurface, float(probe), corner));
    vec4 specular = probeTexel(uProbeSpecular, float(probe), center);

    vec3 radiance = probeTexel(uProbeColor, float(probe), center).rgb;
    if (surfel.depth < NO_DEPTH) {
        Ray ray = lobeRay(uEyes[probe].xyz + surfel.depth * corner, surfel.normal, surfel.roughness, -normalize(corner));
        radiance += specular.rgb * lookUp(ray) * lookupNormalisation(ray, surfel, specular.a);
    }
    outputs[0] = vec4(limitRadiance(radiance), 1.0);
    return true;
}
