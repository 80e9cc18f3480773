// The ellipse that each pixel's lobe covers on screen. It is long in the direction of the normal.
// Depth marks the pixels that the filter would change. For the others, this pass writes its results.

#include "common/gbuffer.glsl"
#include "reflections/lobe_split.glsl"

uniform sampler2D uSurface, uPixelsPerRadian, uSignal;
uniform vec4 uUvLimits;
uniform float uMaxRoughness;

in vec2 vUv;

layout(location = 0) out vec4 oShape;  // The long axis; the standard deviations along and across it, in pixels.
layout(location = 1) out vec4 oHalfway;
layout(location = 2) out vec4 oResult;

float pixelsPerRadianNear(vec2 pixels) {
    return fetch(uPixelsPerRadian, clamp(vUv + pixels / uViewSize, uUvLimits.xy, uUvLimits.zw)).r;
}

void main() {
    Surfel surfel = surfelAt(uSurface, vUv);
    float depth = surfel.depth < NO_DEPTH ? surfel.depth : 1.0;
    vec3 position = positionAt(vUv, depth);
    vec2 axis = (toScreen(position + surfel.normal * 8.0 * pixelWidthAt(depth)).xy - vUv) * uViewSize + vec2(0.0, 1e-2);

    // One ray's length is mostly noise, so four bilinear taps average 16 of them.
    float pixelsPerRadian = 0.25 * (pixelsPerRadianNear(vec2(-1.5, 0.5)) + pixelsPerRadianNear(vec2(0.5, 1.5)) +
                                    pixelsPerRadianNear(vec2(1.5, -0.5)) + pixelsPerRadianNear(vec2(-0.5, -1.5)));
    bool traced = surfel.roughness > SMOOTH_ROUGHNESS && surfel.roughness <= uMaxRoughness + 1e-4;
    float lobe = traced ? SIGMA_PER_ALPHA * square(surfel.roughness) * pixelsPerRadian : 0.0;
    vec2 sigma = filterShare(surfel.roughness, depth) * lobe * vec2(1.0, max(dot(surfel.normal, towardViewer(position)), 0.15));
    // Near a contact, that share of the lobe is less than the pixel or two that it takes to hide a ray's noise.
    if (uFilterShare < 1.0) sigma = max(sigma, min(lobe * vec2(1.0, 0.7), uFilterShare * vec2(5.0, 3.0)));
    // This many pixels hold enough rays. More would only mix in what other parts of the surface show.
    if (uFilterShare < 1.0) sigma = min(sigma, 9.0);
    oShape = vec4(normalize(axis), min(sigma + 0.5 * OPT_REFLECTIONS_BLUR, 0.1 * uViewSize.y));

    gl_FragDepth = FILTER_REACH * maxOf(oShape.zw) > 1.0 ? 1.0 : 0.0;
    oHalfway = fetch(uSignal, vUv);
    oResult = oHalfway / max(oHalfway.a, 1e-4);
}
