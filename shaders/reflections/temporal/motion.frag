in vec4 vMotion;

layout(location = 0) out vec4 oMotion;

void main() { oMotion = vMotion; }
