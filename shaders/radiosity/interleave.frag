// From the order in which gather.pass.glsl writes the sites to that of surface/baked_light.glsl.

#include "surface/baked_light.glsl"

uniform sampler2D uGathered;

layout(location = 0) out vec4 oLight;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    oLight = texelFetch(uGathered, ivec2((pixel.x + pixel.x % 2 * SITES_PER_ROW) / 2, pixel.y), 0);
}
