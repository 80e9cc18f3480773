// See core/reflections/temporal/object_motion.hpp.

#include "common/view.glsl"

layout(location = 0) in vec4 aPositionAndU;

uniform sampler2D uPositions;  // Of the frame before.
uniform int uFirstVertex;

out vec4 vMotion;

void main() {
    int index = gl_VertexID - uFirstVertex, width = textureSize(uPositions, 0).x;
    vec3 position = aPositionAndU.xyz;
    vMotion = vec4(texelFetch(uPositions, ivec2(index % width, index / width), 0).xyz - position, depthOf(position));
    gl_Position = uWorldToClip * vec4(position, 1.0);
}
