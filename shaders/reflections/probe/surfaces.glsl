// The G-buffer around each probe. A depth in it runs along the axis of its cube face.

#include "common/gbuffer.glsl"

uniform samplerCubeArray uProbeColor, uProbeSpecular, uProbeSurface;

vec4 probeTexel(samplerCubeArray map, float probe, vec3 direction) { return textureLod(map, vec4(direction, probe), 0.0); }
