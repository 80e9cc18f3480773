// One triangle that covers the viewport.

uniform float uFillDepth;

out vec2 vUv;

void main() {
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * vUv - 1.0, uFillDepth, 1.0);
}
