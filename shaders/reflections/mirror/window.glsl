// A small mirror's image covers only a window of the screen.

#include "common/pixel_pass.glsl"

uniform vec4 uWindow;  // The scale and the offset from the screen's texture coordinates to the image's.

vec2 imageUv() { return pixelUv * uWindow.xy + uWindow.zw; }
