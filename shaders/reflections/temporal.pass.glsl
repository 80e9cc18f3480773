// Blends a denoised reflection with the frames before.

#include "common/pixel_pass.glsl"
#include "common/gbuffer.glsl"
#include "common/view.glsl"

const float HISTORY_WEIGHT = 0.85;

uniform sampler2D uSurface, uPixelsPerRadian, uSignal, uHistory;
uniform mat4 uWorldToHistory;

bool shadePixel() {
    Surfel surface = surfelAt(uSurface, pixelUv);
    vec4 now = fetch(uSignal, pixelUv);
    outputs[0] = now;
    if (surface.roughness <= SMOOTH_ROUGHNESS || surface.depth == NO_DEPTH) return true;

    // A sharp reflection moves as its image behind the surface does, and a rough one more as the surface does.
    float pixelsPerRadian = fetch(uPixelsPerRadian, pixelUv).r;
    float rayLength = pixelsPerRadian * pixelWidthAt(surface.depth) / max(1.0 - pixelsPerRadian * uPixelWidth.y, 0.05);
    vec3 image = positionAt(pixelUv, surface.depth + rayLength * (1.0 - surface.roughness));
    vec4 before = uWorldToHistory * vec4(image, 1.0);
    vec2 uv = before.xy / before.w;
    vec4 history = textureLod(uHistory, uv, 0.0);
    if (before.w <= 0.0 || uv != clamp(uv, 0.0, 1.0) || history.a < 0.99) return true;

    // History that the neighbourhood no longer supports belongs to something that has moved.
    vec3 least = now.rgb, most = now.rgb;
    for (int i = 0; i < 8; ++i) {
        float turn = float(i) * PI / 4.0;
        vec2 pixels = vec2(cos(turn), sin(turn)) * (1.0 + float(1 + i % 2) * 12.0 * surface.roughness);
        vec4 near = fetch(uSignal, pixelUv + pixels / uViewSize);
        least = near.a > 0.0 ? min(least, near.rgb) : least;
        most = near.a > 0.0 ? max(most, near.rgb) : most;
    }
    outputs[0] = vec4(mix(now.rgb, clamp(history.rgb, least, most), HISTORY_WEIGHT), now.a);
    return true;
}
