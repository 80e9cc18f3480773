// Casts a ray through a random point of each pixel in one band of a view.

#define OUTPUT_COUNT 2

#include "common/pixel_pass.glsl"
#include "common/view.glsl"
#include "paths/random.glsl"

uniform int uRowStep;  // Rows in between get no rays.

bool shadePixel() {
    vec2 pixel = floor(pixelCenter) + uFirstPixel;
    vec2 uv = (pixel + randomPair(pixelCenter, 0u)) / uViewSize;
    outputs[0] = vec4(positionAt(uv, uNear), 0.0);
    outputs[1] = vec4(normalize(viewRay(uv)), pixel.y < uViewSize.y && int(pixel.y) % uRowStep == 0 ? HUGE : 0.0);
    return true;
}
