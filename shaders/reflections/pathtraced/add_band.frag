// Puts the radiance of one band of rows in its place in the picture.

uniform sampler2D uRadiance;
uniform int uFirstRow;
uniform float uWeight;

layout(location = 0) out vec4 oRadiance;

void main() {
    oRadiance = uWeight * vec4(texelFetch(uRadiance, ivec2(gl_FragCoord.xy) - ivec2(0, uFirstRow), 0).rgb, 1.0);
}
