// One axis of the lobe filter. The narrow steps take every pixel; the WIDE ones stride over what those have smoothed.

#include "common/pixel_pass.glsl"
#include "common/gbuffer.glsl"
#include "reflections/lobe_split.glsl"

const float NARROW_SIGMA = 2.0;  // Pixels.

uniform sampler2D uSurface, uShape, uSignal;
uniform vec4 uUvLimits;

// The octahedral normal, the roughness and the depth. Such normals are close enough to compare as they are.
vec4 traitsAt(vec2 uv) {
    vec2 texel = fetch(uSurface, uv).xy;
    return vec4(unpackOctahedral(texel.y), unpackRoughness(texel.x), texel.x);
}

// It runs from 1, for a neighbour on the same surface, down to 0.
float likeness(vec4 here, vec4 there, float pixelsApart) {
    vec3 apart = there.xyz - here.xyz;
    float turn = dot(apart.xy, apart.xy) / square(0.02 + 0.5 * square(here.z));
    float gap = abs(there.w - here.w) / (pixelWidthAt(here.w) * 16.0 * pixelsApart);
    return saturate(1.0 - turn - square(12.0 * apart.z) - square(min(gap, 1.0)));
}

bool shadePixel() {
    vec4 here = traitsAt(pixelUv);
    vec4 shape = fetch(uShape, pixelUv);
    vec2 axis = ACROSS != 0 ? vec2(-shape.y, shape.x) : shape.xy;
    float sigma = ACROSS != 0 ? shape.w : shape.z;
    sigma = WIDE != 0 ? sqrt(max(square(sigma) - square(NARROW_SIGMA), 0.0)) : min(sigma, NARROW_SIGMA);
    float stride = max(0.6 * sigma, 1.0);

    vec4 sum = fetch(uSignal, pixelUv);
    float weights = 1.0;
    for (float pixels = stride; pixels < FILTER_REACH * sigma; pixels += stride) {
        float gaussian = exp2(-0.7213 * square(pixels / sigma));
        for (float side = -1.0; side <= 1.0; side += 2.0) {
            vec2 uv = clamp(pixelUv + side * pixels * axis / uViewSize, uUvLimits.xy, uUvLimits.zw);
            float weight = gaussian * likeness(here, traitsAt(uv), pixels);
            sum += weight * fetch(uSignal, uv);
            weights += weight;
        }
        REPEAT_IF(pixels + stride < FILTER_REACH * sigma);
    }
    // Alpha holds the sum of the rays' weights. The last step divides by it, which cancels the noise in those weights.
    outputs[0] = sum / (WIDE != 0 && ACROSS != 0 ? max(sum.a, 1e-4) : weights);
    return true;
}
