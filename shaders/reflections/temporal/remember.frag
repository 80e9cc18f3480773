flat in vec3 vPosition;

layout(location = 0) out vec4 oPosition;

void main() { oPosition = vec4(vPosition, 1.0); }
