// One triangle that covers the viewport. With CUBE_FACES, each instance covers one layer of a cube map array.

#ifndef CUBE_FACES
#define CUBE_FACES 0
#endif
#if CUBE_FACES
#extension GL_ARB_shader_viewport_layer_array : require
flat out int vFace;
#endif

uniform float uFillDepth;

out vec2 vUv;

void main() {
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * vUv - 1.0, uFillDepth, 1.0);
#if CUBE_FACES
    gl_Layer = gl_InstanceID;
    vFace = gl_InstanceID % 6;
#endif
}
