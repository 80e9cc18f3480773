// Copies a texture into the atlas. The sampler's wrap mode fills the border. A slot without a texture is white.

#include "common/math.glsl"

uniform sampler2D uSource;
uniform vec4 uTile;  // Corner and size, without the border.
uniform int uTaps;   // The texture's texels across one of the tile's, which is their mean.

layout(location = 0) out vec4 oTexel;

void main() {
    vec2 corner = floor(gl_FragCoord.xy) - uTile.xy;
    vec4 sum = vec4(0.0);
    for (int tap = 0; TEXTURED != 0 && tap < uTaps * uTaps; ++tap) {
        sum += fetch(uSource, (corner + (vec2(tap % uTaps, tap / uTaps) + 0.5) / float(uTaps)) / uTile.zw);
    }
    oTexel = TEXTURED != 0 ? sum / float(uTaps * uTaps) : vec4(1.0);
}
