// One mip level from the level before.

uniform sampler2D uFiner;

in vec2 vUv;

layout(location = 0) out vec4 oTexel;

void main() { oTexel = textureLod(uFiner, vUv, 0.0); }
