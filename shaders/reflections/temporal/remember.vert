// Sends each vertex to a texel of its own, as a point.

layout(location = 0) in vec4 aPositionAndU;

uniform int uFirstVertex;
uniform vec2 uSize;

flat out vec3 vPosition;

void main() {
    int index = gl_VertexID - uFirstVertex, width = int(uSize.x);
    vPosition = aPositionAndU.xyz;
    gl_Position = vec4(2.0 * (vec2(index % width, index / width) + 0.5) / uSize - 1.0, 0.5, 1.0);
}
