// Copies a texture into the atlas. The sampler's wrap mode fills the border. A slot without a texture is white.

#include "common/math.glsl"

uniform sampler2D uSource;
uniform vec4 uTile;  // Corner and size, without the border.

layout(location = 0) out vec4 oTexel;

void main() { oTexel = TEXTURED != 0 ? fetch(uSource, (gl_FragCoord.xy - uTile.xy) / uTile.zw) : vec4(1.0); }
