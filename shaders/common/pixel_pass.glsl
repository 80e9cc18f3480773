// Runs one function of a pixel as either a fragment or a compute shader; see Target::fill in core/gl/target.hpp.
//
// A pass defines `shadePixel`, which reads the `pixel` variables and writes `outputs`. Before including this file it
// may define OUTPUT_COUNT, and CUBE_OUTPUT if it writes a cube map array. It must not use derivatives or `discard`.
// It must assign each output whole, since Mesa 22 miscompiles a compute shader that sets some components after a return.

#ifndef OUTPUT_COUNT
#define OUTPUT_COUNT 1
#endif

uniform vec2 uUvPerPixel;
uniform int uFirstLayer;

vec2 pixelCenter;  // In pixels, as gl_FragCoord.
vec2 pixelUv;
int pixelLayer;

// Returns false to leave the pixel as it is.
bool shadePixel();

#if COMPUTE_SHADER
layout(local_size_x = 8, local_size_y = 8) in;

const int BLEND_REPLACE = 0, BLEND_OVER = 2, BLEND_UNDER = 3;

uniform vec4 uArea;  // The least and the most pixel coordinates.
uniform uint uOutputMask;
uniform int uBlend;
uniform sampler2D uBlendTarget0, uBlendTarget1;  // The first two outputs again. Each invocation reads only its own texel.
uniform float uTestedDepth;                      // Negative without a depth test.
uniform sampler2D uDepthTarget;

#ifdef CUBE_OUTPUT
layout(binding = 0) writeonly uniform imageCubeArray oImages[OUTPUT_COUNT];
#define OUTPUT_TEXEL(pixel) ivec3(pixel, pixelLayer)
#else
layout(binding = 0) writeonly uniform image2D oImages[OUTPUT_COUNT];
#define OUTPUT_TEXEL(pixel) pixel
#endif

vec4 outputs[OUTPUT_COUNT];

// What the blending unit does for a fragment shader.
vec4 blendOnto(vec4 old, vec4 new) {
    return new * (uBlend == BLEND_UNDER ? 1.0 - old.a : 1.0) + old * (uBlend == BLEND_OVER ? 1.0 - new.a : 1.0);
}

void main() {
    ivec2 pixel = ivec2(uArea.xy) + ivec2(gl_GlobalInvocationID.xy);
    pixelCenter = vec2(pixel) + 0.5;
    pixelUv = pixelCenter * uUvPerPixel;
    pixelLayer = uFirstLayer + int(gl_GlobalInvocationID.z);
    bool runs = all(lessThan(pixel, ivec2(uArea.zw)));
    if (runs && uTestedDepth >= 0.0) runs = uTestedDepth < texelFetch(uDepthTarget, pixel, 0).r;
    bool writes = runs && shadePixel();

    // llvmpipe in Mesa 22 drops a whole vector's stores if its first lane has branched away. Every invocation
    // therefore stores, and those with nothing to write store outside the image, which has no effect.
    ivec2 texel = writes ? pixel : ivec2(-1);
    for (int i = 0; i < OUTPUT_COUNT; ++i) {
        if ((uOutputMask & (1u << i)) == 0u) continue;
        vec4 value = outputs[i];
        if (writes && uBlend != BLEND_REPLACE && i == 0) value = blendOnto(texelFetch(uBlendTarget0, pixel, 0), value);
        if (writes && uBlend != BLEND_REPLACE && i == 1) value = blendOnto(texelFetch(uBlendTarget1, pixel, 0), value);
        imageStore(oImages[i], OUTPUT_TEXEL(texel), value);
    }
}
#else
layout(early_fragment_tests) in;  // A pass that writes to a buffer would otherwise run for every pixel.
layout(location = 0) out vec4 outputs[OUTPUT_COUNT];

void main() {
    pixelCenter = gl_FragCoord.xy;
    pixelUv = pixelCenter * uUvPerPixel;
    pixelLayer = uFirstLayer;
    if (!shadePixel()) discard;
}
#endif
